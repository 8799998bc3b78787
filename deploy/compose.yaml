# A whole site on one host. docs/server.md takes you through it.
name: multitext

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # rotates, so that logs cannot fill the disk

x-multitext: &multitext
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  env_file: .env
  environment:
    MULTITEXT_URL: https://${MULTITEXT_HOST:?Set it in deploy/.env}
    MULTITEXT_SECRET_KEY: ${MULTITEXT_SECRET_KEY:?Set it in deploy/.env}
    DATABASE_URL: postgres://multitext:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/multitext
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in deploy/.env}@redis/0
    # Only the proxy reaches the web processes, and it discards a client's own X-Forwarded headers.
    MULTITEXT_PROXIES: "*"
    MULTITEXT_LOG_FORMAT: json
  volumes: [data:/data]
  # Each process migrates at its start, under a lock in the database.
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

x-pulse: &pulse
  test: find /tmp/pulse -mmin -2 | grep -q .
  interval: 30s
  start_period: 10m

services:
  web: &web
    <<: *multitext
    command: [multitext, serve, --host, 0.0.0.0]

  web2: *web

  worker:
    <<: *multitext
    command: [multitext, worker, --pulse, /tmp/pulse]
    healthcheck: *pulse

  beat:
    <<: *multitext
    command: [multitext, beat, --pulse, /tmp/pulse]
    healthcheck: *pulse

  gpu-worker:
    <<: *multitext
    profiles: [gpu]
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args: { VARIANT: gpu }
    command: [multitext, worker, --gpu, --pulse, /tmp/pulse]
    healthcheck: *pulse
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

  postgres:
    <<: *service
    image: postgres:17
    # A failed statement and its details hold users' text, so they stay out of the log.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse, -c, shared_buffers=512MB]
    shm_size: 1gb
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: multitext
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username multitext
      interval: 5s
      start_period: 2m

  redis:
    <<: *service
    image: redis:8
    # It holds nothing that must last, and without snapshots a full disk cannot stop it.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?Set it in deploy/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in deploy/.env}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s

  proxy:
    <<: *service
    image: caddy:2.11
    # IPv4 only: Docker would pass IPv6 visitors on under one address, with one sign-in limit.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443", "0.0.0.0:443:443/udp"]
    environment:
      MULTITEXT_HOST: ${MULTITEXT_HOST:?Set it in deploy/.env}
      MULTITEXT_TLS: ${MULTITEXT_TLS:?Set it in deploy/.env}
      MULTITEXT_UPSTREAMS: web:8000 web2:8000
      CADDY_DATA: /data/caddy
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    healthcheck:
      test: nc -z 127.0.0.1 443
      interval: 15s

volumes:
  certificates:
  data:
  postgres:
