# docker compose up --build --detach
# docker compose exec cairnway cat /data/admin-token
name: cairnway

services:
  cairnway:
    build: . # The image brings its own health check, on /health/ready.
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      CAIRNWAY_DATABASE_URL: postgresql://cairnway@postgres:5432/cairnway
      PGPASSFILE: /credentials/pgpass
      # Passed on only if they are set.
      CAIRNWAY_ADMIN_TOKEN:
      CAIRNWAY_RATE_LIMIT:
      CAIRNWAY_WEBHOOK_NETWORKS:
    ports:
      - "${CAIRNWAY_BIND:-127.0.0.1}:${CAIRNWAY_PORT:-8000}:8000"
    volumes:
      - data:/data
      - credentials:/credentials:ro
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: &postgres-image postgres:17
    command: [postgres, -c, max_connections=200, -c, shared_buffers=256MB, -c, max_wal_size=2GB, -c, jit=off]
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb
    depends_on:
      password:
        condition: service_completed_successfully
    environment:
      POSTGRES_USER: cairnway
      POSTGRES_DB: cairnway
      POSTGRES_PASSWORD_FILE: /credentials/password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
    volumes:
      - database:/var/lib/postgresql/data
      - credentials:/credentials:ro
    healthcheck:
      # Over TCP: during its first start the image runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cairnway]
      interval: 5s
      timeout: 5s
      start_period: 60s

  # Generates the database's password at the first start, and gives each service a copy that only it can read.
  password:
    image: *postgres-image
    network_mode: none
    working_dir: /credentials
    entrypoint:
      - bash
      - -c
      - |
        set -euo pipefail
        umask 077
        if [ ! -s password ]; then
          od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > password.new
          mv password.new password
        fi
        echo "*:*:*:cairnway:$$(cat password)" > pgpass.new
        chown 10001:10001 pgpass.new
        mv pgpass.new pgpass
        chown postgres:postgres password
        sync password pgpass .
    volumes:
      - credentials:/credentials
    tmpfs:
      - /var/lib/postgresql/data # Or the image's VOLUME would leave an anonymous volume behind.

volumes:
  credentials:
  data:
  database:
