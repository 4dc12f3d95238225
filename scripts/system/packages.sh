# Installs programs from the system's own packages. Sourced by the scripts one folder up, which set
# $root. Messages go to standard error.

say() { printf 'helix: %s\n' "$*" >&2; }

has() { command -v "$1" >/dev/null 2>&1; }

require_node() {
  if ! has node || ! node -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 11) ? 0 : 1)'; then
    say 'Node.js 20.11 or newer is needed. See https://nodejs.org/en/download'
    exit 4
  fi
}

may_be_root() { [ "$(id -u)" = 0 ] || has sudo; }

# sudo asks for a password only if there is a terminal and $may_ask is not "no".
as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif [ "${may_ask:-yes}" = yes ] && [ -t 2 ]; then
    sudo "$@"
  else
    sudo -n "$@"
  fi
}

apt_install() {
  # A repository that can't be reached need not be the one that has these packages.
  as_root apt-get update -qq || :
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
}

# conda_install PACKAGE PROGRAM: needs no root; the program is linked into .cache/bin.
conda_install() {
  for conda in micromamba mamba conda; do
    has "$conda" || continue
    say "installing $1 from conda-forge with $conda, into $root/.cache/conda"
    "$conda" create -y -q -p "$root/.cache/conda/$1" --override-channels -c conda-forge "$1" &&
      mkdir -p "$root/.cache/bin" &&
      ln -sf "../conda/$1/bin/$2" "$root/.cache/bin/$2"
    return
  done
  return 1
}

# One line that names the means of installing which this user has.
installers() {
  for means in sudo apt-get dnf pacman apk brew micromamba mamba conda; do
    ! has "$means" || printf '%s ' "$means"
  done
  id -u
}

has_redis() { has redis-server || has valkey-server; }

# system_install WHAT APT DNF PACMAN APK BREW: each manager's packages, to be tried in turn.
system_install() {
  what=$1
  for installer in apt-get dnf pacman apk brew; do
    shift
    has "$installer" && [ -n "$1" ] || continue
    if [ "$installer" != brew ] && ! may_be_root; then
      say "$what is missing; $installer needs root, and there is no sudo"
      continue
    fi
    say "$what is missing; installing it with $installer"
    for package in $1; do
      case $installer in
        apt-get) apt_install "$package" ;;
        dnf) as_root dnf install -y "$package" ;;
        pacman) as_root pacman -S --needed --noconfirm "$package" ;;
        apk) as_root apk add "$package" ;;
        brew) brew install "$package" ;;
      esac && return
    done
  done
  return 1
}

install_redis() {
  system_install Redis redis-server 'valkey redis' valkey 'valkey redis' valkey && has_redis && return
  conda_install valkey-server valkey-server && PATH=$PATH:$root/.cache/bin && has_redis
} </dev/null >&2

install_bubblewrap() {
  system_install bubblewrap bubblewrap bubblewrap bubblewrap bubblewrap '' && has bwrap && return
  conda_install bubblewrap bwrap && PATH=$PATH:$root/.cache/bin && has bwrap
} </dev/null >&2
