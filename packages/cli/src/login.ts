import { userInfo } from 'node:os';

/** The name under which people who share the API's token reserve benches. */
export function login(): string {
  try {
    return process.env.USER ?? userInfo().username;
  } catch {
    // In a container, a user id often has no account.
    return `user ${process.getuid?.()}`;
  }
}
