# From the repository's root:  docker build -f docker/Dockerfile -t borough .
ARG BASE=debian:bookworm-slim

FROM $BASE AS build
WORKDIR /src
COPY scripts/install-packages scripts/
RUN scripts/install-packages build
COPY . .
RUN scripts/package && mkdir /packages && mv build-package/borough_*.deb /packages

FROM $BASE
# Copied rather than mounted, which would need BuildKit. Debian 12's Docker builds without it.
COPY --from=build /packages /packages
# The user comes first, so that the package does not choose another number for it.
RUN useradd --uid 4237 --user-group --home-dir /var/lib/borough --shell /usr/sbin/nologin borough && \
    apt-get update && \
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        /packages/*.deb tini wget && \
    apt-get clean && rm -rf /packages /var/lib/apt/lists/*
COPY docker/entrypoint docker/healthcheck /usr/local/bin/

USER 4237:4237
WORKDIR /var/lib/borough
VOLUME /var/lib/borough
# An upgrade works on a copy of the save, and /tmp may be in memory.
ENV SQLITE_TMPDIR=/var/lib/borough
EXPOSE 4237
# Nothing listens while a town is founded or upgraded. The first success ends the start period.
HEALTHCHECK --interval=30s --timeout=10s --start-period=15m CMD ["healthcheck"]
ENTRYPOINT ["tini", "--", "entrypoint"]
