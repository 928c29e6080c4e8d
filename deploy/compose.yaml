# The site, PostgreSQL, Redis, and nginx with TLS. See docs/operating.md.
name: mazesite

x-logging: &rotated
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve, --host, 0.0.0.0, --server, uvicorn, --workers, "${WORKERS:-2}"]
    env_file:
      - {path: .env, format: raw} # or a $ in a secret would be taken for a variable
    environment:
      MAZESITE_URL: ${MAZESITE_URL:?Set it in deploy/.env, such as https://maze.example.org}
      MAZESITE_TRUSTED_PROXIES: 172.30.80.0/24
      MAZESITE_BACKUP_DIR: /backups
      DATABASE_URL: postgres://mazesite:${POSTGRES_PASSWORD}@postgres/mazesite
      REDIS_URL: redis://redis
    volumes:
      - data:/data
      - backups:/backups
    networks: [front, stores]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    ulimits: {nofile: 65536}
    stop_grace_period: 20s
    logging: *rotated
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: mazesite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env, in letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [stores]
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on a Unix socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, mazesite]
      interval: 5s
      start_period: 60s
    logging: *rotated
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # it carries news, and keeps nothing
    networks: [stores]
    logging: *rotated
    restart: unless-stopped

  nginx:
    image: nginx:1.28
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx/site.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/upstream-compose.conf:/etc/nginx/conf.d/upstream.conf:ro
      - ${TLS_FOLDER:-/etc/mazesite/tls}:/etc/mazesite/tls:ro
      - /var/www/html:/var/www/html:ro
    networks: [front]
    depends_on: [site]
    logging: *rotated
    restart: unless-stopped

networks:
  front:
    # Without it Docker relays IPv6 visitors, who then all have its address and share one limit.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.30.80.0/24
        - subnet: fd6d:617a:6500::/64
  stores:
    internal: true

volumes:
  data:
  backups:
  postgres:
