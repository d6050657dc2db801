# The command line alone: compose.yaml gives it a Neo4j. Build from the repository's root.
FROM python:3.15-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

# Any user id can keep its settings and downloads here, so that `--user` works.
RUN install -d -m 1777 /state
ENV HOME=/state
USER 1000
WORKDIR /work
ENTRYPOINT ["esscli"]
