#!/bin/sh
# Installs those of the named Debian packages that are missing.
set -eu

# Parallel runs of make take turns, since apt gives up when another is running.
exec 9< "$0"
flock 9

missing=
for package; do
  status=$(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null || true)
  [ "$status" = installed ] || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing$missing"
$as_root apt-get update -qq 9<&-
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing 9<&-
