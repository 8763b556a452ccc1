FROM python:3.11-slim-bookworm AS build
WORKDIR /src
# Dependencies first, so that a change to the source does not reinstall them.
COPY pyproject.toml constraints.txt ./
RUN python -m venv /opt/twosided \
    && python -c "import tomllib; p = tomllib.load(open('pyproject.toml', 'rb'))['project']; print(*p['dependencies'], *p['optional-dependencies']['postgres'], sep=chr(10))" > requirements.txt \
    && /opt/twosided/bin/pip install --no-cache-dir -c constraints.txt -r requirements.txt
COPY README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN /opt/twosided/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/twosided /opt/twosided
RUN install -d -o 10001 -g 10001 -m 700 /data
ENV PATH=/opt/twosided/bin:$PATH TWOSIDED_DATA_DIR=/data MPLCONFIGDIR=/data/.matplotlib PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
# Healthy only while the gateway is connected.
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s CMD ["twosided", "health"]
ENTRYPOINT ["twosided"]
CMD ["run"]
