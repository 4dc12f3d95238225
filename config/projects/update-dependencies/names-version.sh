#!/bin/sh
# Fails unless a manifest or a lockfile of the checkout names the item's dependency with its new version.

field() {
  printf %s "$HELIX_ITEM" | sed -n "s/.*\"$1\": *\"\{0,1\}\([^\",}]*\).*/\1/p"
}
literal() {
  printf %s "$1" | sed 's/[][\.*^$+?(){}|]/\\&/g'
}

name=$(field name) to=$(field to)
# Python's tools write `-`, `_` and `.` in a name for one another.
word="(^|[^[:alnum:]_.-])$(literal "$name" | sed -E 's/\\\.|[-_]/[-_.]/g')([^[:alnum:]_.-]|\$)"
version="(^|[^0-9.])$(literal "${to#v}")([^0-9]|\$)"

if [ -n "$name" ] && [ -n "$to" ]; then
  # A lockfile has the version on the name's line, or on one of the two after it.
  git grep -h -i -A2 -E "$word" -- '*.lock' '*.lockfile' '*lock.json' '*lock.yaml' '*.resolved' '*shrinkwrap.json' |
    grep -qE "$version" && exit 0
  git grep -h -i -E "$word" -- '*package.json' '*composer.json' '*deno.json*' '*.toml' '*.txt' '*.in' '*.cfg' '*.ini' \
    '*setup.py' '*Pipfile' '*go.mod' '*Gemfile' '*.gemspec' '*mix.exs' '*.csproj' '*.props' '*.yml' '*.yaml' \
    '*Package.swift' '*.cmake' '*conanfile.py' '*Dockerfile' | grep -qE "$version" && exit 0
  # These keep versions in variables, anywhere in the file.
  git grep -q -i --all-match -E -e "$(literal "${name##*:}")" -e "$version" -- \
    '*pom.xml' '*.gradle' '*.gradle.kts' '*.versions.toml' '*CMakeLists.txt' '*vcpkg.json' && exit 0
fi
echo "No manifest or lockfile names ${name:-the dependency} with the version ${to:-that is wanted}."
exit 1
