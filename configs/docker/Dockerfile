# From the repository's root: docker build -f configs/docker/Dockerfile -t testhand .
# Chromium cannot make its sandbox in a container: give a robot, or a server with its own, --browser-arg=--no-sandbox.
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -tags nomsgpack -ldflags '-s -w' -o /testhand .

FROM debian:bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell fonts-liberation fonts-noto-cjk tini \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --create-home --uid 10001 testhand \
  && install -d -o testhand -m 700 /data
COPY --from=build /testhand /usr/local/bin/testhand
USER testhand
ENV TESTHAND_DATA=/data TESTHAND_LISTEN=0.0.0.0:8080 TESTHAND_VIDEO_LISTEN=0.0.0.0:8443 TESTHAND_LOG_FORMAT=json
VOLUME /data
EXPOSE 8080 8443/tcp 8443/udp
# Chromium leaves orphans, and tini reaps them.
ENTRYPOINT ["tini", "--", "testhand"]
CMD ["serve"]
