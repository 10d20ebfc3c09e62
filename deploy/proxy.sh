#!/bin/sh
# Run Caddy at LOWBALL_URL, read as the site reads it. Caddy would take a last slash for a path.
set -eu
url=$(printf %s "${LOWBALL_URL:-}" | tr -d '[:space:]' | tr '[:upper:]' '[:lower:]' | sed 's|/*$||')
case $url in
    "") url=http:// ;; # Plain HTTP, under any name.
    *://*) ;;
    *) url=https://$url ;;
esac
export LOWBALL_URL="$url"
exec caddy run --adapter caddyfile --config "$(dirname "$0")/Caddyfile"
