# The image of git-gm-app. Build it from the repository's root: docker build -t git-gm-app .
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
COPY cmd/git-gm-app/go.mod cmd/git-gm-app/go.sum cmd/git-gm-app/
RUN go -C cmd/git-gm-app mod download
COPY . .
RUN CGO_ENABLED=0 go build -C cmd/git-gm-app -trimpath -buildvcs=false -ldflags=-s -o /git-gm-app .

FROM debian:bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --system --uid 999 --home-dir /data gm \
 && install -d -o gm -m 700 /data
COPY --from=build /git-gm-app /usr/local/bin/
USER 999
ENV GM_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
# tini reaps the helpers of a git that was stopped.
ENTRYPOINT ["tini", "--", "git-gm-app"]
CMD ["serve"]
