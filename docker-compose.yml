# `docker compose up` serves http://localhost. For a domain, set LOWBALL_URL: see docs/hosting.md.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

services:
  proxy:
    <<: *service
    image: caddy:2-alpine
    command: [sh, /etc/lowball/proxy.sh]
    environment:
      LOWBALL_URL: ${LOWBALL_URL:-}
      LOWBALL_TRUSTED_PROXIES: ${LOWBALL_TRUSTED_PROXIES:-}
      LOWBALL_UPSTREAM: ${LOWBALL_UPSTREAM:-}
      LOWBALL_HTTP_PORT: ${LOWBALL_HTTP_PORT:-}
      LOWBALL_HTTPS_PORT: ${LOWBALL_HTTPS_PORT:-}
    ports:
      - ${LOWBALL_HTTP_PORT:-80}:${LOWBALL_HTTP_PORT:-80}
      - ${LOWBALL_HTTPS_PORT:-443}:${LOWBALL_HTTPS_PORT:-443}
      - ${LOWBALL_HTTPS_PORT:-443}:${LOWBALL_HTTPS_PORT:-443}/udp
    volumes:
      - ./deploy:/etc/lowball:ro,z
      - certificates:/data
    networks: [edge]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, sh, /etc/lowball/proxy.sh, check]
      interval: 10s

  # Its health check is in the Dockerfile.
  web:
    <<: *service
    build: .
    command: [lowball, serve, --host, 0.0.0.0, --workers, "${LOWBALL_WORKERS:-2}"]
    environment:
      LOWBALL_URL: ${LOWBALL_URL:-}
      LOWBALL_CONTACT: ${LOWBALL_CONTACT:-}
      LOWBALL_PUBLIC_TABLES: ${LOWBALL_PUBLIC_TABLES:-}
      LOWBALL_PUBLIC_FREE_CHAT: ${LOWBALL_PUBLIC_FREE_CHAT:-}
      LOWBALL_RETENTION_DAYS: ${LOWBALL_RETENTION_DAYS:-}
      LOWBALL_METRICS_TOKEN: ${LOWBALL_METRICS_TOKEN:-}
      LOWBALL_COMPUTER_PAUSE: ${LOWBALL_COMPUTER_PAUSE:-}
      LOWBALL_TRUSTED_PROXIES: ${LOWBALL_TRUSTED_PROXIES:-}
      LOWBALL_BEHIND_PROXY: "true"
      LOWBALL_DATABASE_PASSWORD_FILE: /secrets/database-password
      DATABASE_URL: postgres://lowball@database/lowball
      REDIS_URL: redis://redis/0
    init: true
    read_only: true
    cap_drop: [ALL]
    tmpfs: [/tmp]
    volumes:
      - site:/data
      - secrets:/secrets:ro
    networks: [edge, back]
    depends_on:
      database: { condition: service_healthy }
      redis: { condition: service_healthy }

  database:
    <<: *service
    image: postgres:17-alpine
    entrypoint: [sh, /etc/lowball/with-password.sh, docker-entrypoint.sh]
    command:
      - postgres
      - --max_connections=200
      # A failed statement, and the row that it failed on, would put cards in the log.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: lowball
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    shm_size: 256mb
    volumes:
      - ./deploy:/etc/lowball:ro,z
      # From PostgreSQL 18, the image wants this at /var/lib/postgresql.
      - database:/var/lib/postgresql/data
      - secrets:/secrets
    networks: [back]
    healthcheck:
      # By TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lowball]
      interval: 5s
      start_period: 60s

  # It carries news and counts for the limits, and may lose either, so it saves nothing.
  redis:
    <<: *service
    image: redis:7-alpine
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, volatile-ttl]
    tmpfs: [/data]
    networks: [back]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  edge:
    # Without it, Docker passes on every IPv6 visitor from one address of its own.
    enable_ipv6: true
    ipam:
      # Docker picks a subnet by itself only from version 27.
      config: [{ subnet: "${LOWBALL_IPV6_SUBNET:-fd7c:54a3:21b9::/64}" }]
  back:
    internal: true

volumes:
  certificates:
  database:
  secrets:
  site:
