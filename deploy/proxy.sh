#!/bin/sh
# Run Caddy at LOWBALL_URL, read as the site reads it. With `check`, ask whether it is listening.
set -eu
cd "$(dirname "$0")"

# Caddy would take a last slash for a path.
url=$(printf %s "${LOWBALL_URL:-}" | tr -d '[:space:]' | tr '[:upper:]' '[:lower:]' | sed 's|/*$||')
authority=${url#*://}
host=$(printf %s "$authority" | sed 's|:[0-9]*$||')
port=${authority#"$host"}
port=${port#:}
case $url in
    *://*) scheme=${url%%://*} ;;
    \[*) scheme=http ;; # An IPv6 address.
    *[a-z]*) scheme=https ;; # A domain.
    *) scheme=http ;; # An IPv4 address, or nothing, which stands for any name.
esac

export LOWBALL_HTTP_PORT="${LOWBALL_HTTP_PORT:-80}" LOWBALL_HTTPS_PORT="${LOWBALL_HTTPS_PORT:-443}"
case $scheme:$port in
    http: | http:80) port=$LOWBALL_HTTP_PORT ;;
    https: | https:443) port=$LOWBALL_HTTPS_PORT ;;
esac
if [ "${1:-}" = check ]; then
    exec nc -z 127.0.0.1 "$port"
fi

LOWBALL_TRUSTED_PROXIES=$(printf %s "${LOWBALL_TRUSTED_PROXIES:-}" | tr -s ',[:space:]' ' ')
SITE_HOST=$(printf %s "${host:-localhost}" | tr -d '[]')
SITE_ADDRESSES=$scheme://$host:$port
if [ "$scheme" = https ]; then
    # A trusted proxy that ends HTTPS itself comes by plain HTTP. The site redirects anybody else.
    SITE_ADDRESSES="$SITE_ADDRESSES http://$host:$LOWBALL_HTTP_PORT"
fi

LOWBALL_UPSTREAM=$(printf %s "${LOWBALL_UPSTREAM:-}" | tr -s ',[:space:]' ' ' | sed 's/^ //; s/ $//')
: "${LOWBALL_UPSTREAM:=web:8000}"
case $LOWBALL_UPSTREAM in
    *' '*) SERVERS=several-servers FALLBACK_SOCKET=$(mktemp -d)/socket ;;
    *) SERVERS=one-server FALLBACK_SOCKET= ;;
esac
export LOWBALL_TRUSTED_PROXIES SITE_HOST SITE_ADDRESSES LOWBALL_UPSTREAM SERVERS FALLBACK_SOCKET
exec caddy run --adapter caddyfile --config Caddyfile
