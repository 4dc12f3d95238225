# HELIX for a team. docs/guides/operations.md explains it.
#
#   printf 'HELIX_TOKEN=%s\nREDIS_PASSWORD=%s\n' $(openssl rand -hex 32) $(openssl rand -hex 32) >.env
#   docker compose up --detach --build --wait

name: helix

x-build: &build
  context: .
  target: helix
  args:
    AGENTS: ${HELIX_AGENTS:-}
    PACKAGES: ${HELIX_PACKAGES:-}

x-environment: &environment
  HELIX_REDIS_URL: redis://:${REDIS_PASSWORD:?Put REDIS_PASSWORD in .env}@redis:6379
  HELIX_TOKEN: ${HELIX_TOKEN:?Put HELIX_TOKEN in .env}
  HELIX_URL: http://api:8001
  HELIX_CONCURRENCY: ${HELIX_CONCURRENCY:-4}
  HELIX_DRAIN: 60s
  # Unconfined, a command could read the variables above from its worker's process.
  HELIX_SANDBOX: required

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 30s

x-service: &service
  build: *build
  user: node
  # Reaps the processes that attempts leave behind.
  init: true
  restart: unless-stopped
  # The drain, and as long again for a bench's teardown.
  stop_grace_period: 130s
  cap_drop: [ALL]
  security_opt:
    - no-new-privileges:true
    # The sandbox needs user namespaces and a /proc of its own, which Docker's profiles deny.
    - seccomp=unconfined
    - apparmor=unconfined
    - systempaths=unconfined
  logging: { driver: local }
  environment: *environment
  depends_on:
    redis: { condition: service_healthy }

# Workers have no volume: each keeps its folders to itself, and all that lasts goes to the API.
x-worker: &worker
  <<: *service
  # Agents' keys and projects' secrets.
  env_file: [{ path: workers.env, required: false }]
  # This also stops them first, while their results can still be stored.
  depends_on:
    api: { condition: service_healthy }
    scheduler: { condition: service_healthy }

services:
  redis:
    image: redis:7.2-bookworm
    user: redis
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?Put REDIS_PASSWORD in .env}
      - --appendonly
      - 'yes'
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --dir
      - /data
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ['redis:/data']
    cap_drop: [ALL]
    logging: { driver: local }
    healthcheck:
      <<: *health
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']

  api:
    <<: *service
    command: [serve, api]
    environment:
      <<: *environment
      HELIX_HOST: 0.0.0.0
      # For `docker compose exec api helix …`.
      HELIX_URL: http://127.0.0.1:8001
      HELIX_PUBLIC_URL: ${HELIX_PUBLIC_URL:-}
      # Projects arrive as uploads. To name them by path, mount them here.
      HELIX_ALLOWED_ROOTS: /srv/projects
    ports: ['${HELIX_PUBLISH:-127.0.0.1:8001}:8001']
    volumes: ['home:/var/lib/helix']
    healthcheck:
      <<: *health
      test: [CMD, helix, health, api]

  scheduler:
    <<: *service
    command: [serve, scheduler]
    # It runs no command.
    security_opt: ['no-new-privileges:true']
    healthcheck:
      <<: *health
      test: [CMD, helix, health, scheduler]

  phase-runner:
    <<: *worker
    command: [serve, phase-runner]
    healthcheck:
      <<: *health
      test: [CMD, helix, health, phase-runner]

  gate-runner:
    <<: *worker
    command: [serve, gate-runner]
    healthcheck:
      <<: *health
      test: [CMD, helix, health, gate-runner]

  hardware-lab:
    <<: *worker
    profiles: [lab]
    build:
      <<: *build
      target: lab
    command: [serve, hardware-lab]
    environment:
      <<: *environment
      HELIX_LAB: /etc/helix/lab.yaml
    volumes:
      - type: bind
        source: ${HELIX_LAB:-./lab.yaml}
        target: /etc/helix/lab.yaml
        read_only: true
        bind: { create_host_path: false }
      # A probe gets a new device file whenever it is reset, so the whole bus is passed through.
      - /dev/bus/usb:/dev/bus/usb
    device_cgroup_rules: ['c 189:* rw']
    devices: ['${HELIX_LAB_SERIAL:-/dev/ttyACM0}']
    group_add: [dialout, plugdev]
    healthcheck:
      <<: *health
      test: [CMD, helix, health, hardware-lab]

volumes:
  redis:
  home:
