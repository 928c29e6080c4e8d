# One process on SQLite, behind Caddy. See docs/operating.md.
name: mazesite-small

x-service: &service
  logging: {driver: json-file, options: {max-size: 10m, max-file: "5"}}
  restart: unless-stopped

services:
  site:
    <<: *service
    build: {context: ../.., dockerfile: deploy/Dockerfile}
    command: [serve, --host, 0.0.0.0, --server, uvicorn]
    env_file:
      - {path: .env, format: raw} # or a $ in a secret would be taken for a variable
    environment:
      MAZESITE_TRUSTED_PROXIES: 172.30.81.0/24,fd6d:617a:6501::/64
      MAZESITE_BACKUP_DIR: /backups
    volumes: ["data:/data", "backups:/backups"]
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    ulimits: {nofile: 65536}
    stop_grace_period: 20s

  caddy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      MAZESITE_URL: ${MAZESITE_URL:?Set it in deploy/small/.env, such as https://maze.example.org}
      UPSTREAM: site:8000
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default:
    # Without it Docker relays IPv6 visitors, who then all have its address and share one limit.
    enable_ipv6: true
    ipam:
      config: [{subnet: 172.30.81.0/24}, {subnet: "fd6d:617a:6501::/64"}]

volumes:
  data:
  backups:
  certificates:
