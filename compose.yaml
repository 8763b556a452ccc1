# Put DISCORD_TOKEN=..., and any TWOSIDED_* settings, in a file named .env beside this one, then: docker compose up -d
services:
  twosided:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    env_file: .env
    volumes:
      - data:/data

volumes:
  data:
