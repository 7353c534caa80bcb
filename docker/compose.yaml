# In this folder, a town that only this machine can join:
#   docker compose up -d && docker compose logs borough
# On the internet, with a certificate that Caddy obtains for the name:
#   BOROUGH_PUBLIC_URL=https://town.example.org docker compose --profile tls up -d
# With Redis, for outside agents:
#   BOROUGH_REDIS=redis://redis:6379 docker compose --profile redis up -d
# It is written for Debian 12's docker-compose 1.29 too, so the project's name is in .env.

services:
  borough:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      - BOROUGH_NAMESPACE
      - BOROUGH_NEW
      - BOROUGH_PUBLIC_URL
      - BOROUGH_REDIS
    ports:
      - 127.0.0.1:4237:4237
    volumes:
      - town:/var/lib/borough
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped
    stop_grace_period: 2m

  redis:
    profiles: [redis]
    image: redis:7-alpine
    # It carries messages only, so it needs no disk.
    command: [redis-server, --save, ""]
    ports:
      - 127.0.0.1:6379:6379
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

  proxy:
    profiles: [tls]
    image: caddy:2-alpine
    environment:
      - BOROUGH_PUBLIC_URL=${BOROUGH_PUBLIC_URL:-https://localhost}
    # Caddy refuses an address with a path, even "/". The server sees to the path itself.
    command:
      - sh
      - -c
      - >-
        exec caddy reverse-proxy --to=borough:4237
        --from="$$(echo "$$BOROUGH_PUBLIC_URL" | cut -d/ -f1-3)"
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    depends_on:
      - borough
    restart: unless-stopped

# Named in full, so that the town is found even if .env is replaced.
volumes:
  town:
    name: borough_town
  certificates:
    name: borough_certificates
