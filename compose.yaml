# Put DISCORD_TOKEN=... in a file named .env beside this one, then: docker compose up -d
services:
  twosided:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
    volumes:
      - data:/data

volumes:
  data:
