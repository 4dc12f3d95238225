// These share one HELIX and one browser, which cost more to start and warm up than most tests do.
// Their order matters: the first needs a HELIX with no jobs, and `actions` an inbox with no branches.
import './following.ts';
import './roles.ts';
import './actions.ts';
import './screens.ts';
