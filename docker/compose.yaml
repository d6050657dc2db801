# esscli beside the official Neo4j image. There is no default password: see docs/server.md.
name: esscli

services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more}
      NEO4J_server_default__advertised__address: 127.0.0.1
      NEO4J_server_memory_heap_max__size: ${ESSCLI_HEAP:-4g}
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Keeps the Browser from calling outside services.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;
        font-src 'self' data:; worker-src 'self' blob:; object-src 'none';
        connect-src 'self' ws://127.0.0.1:7687; base-uri 'none'; frame-ancestors 'none'
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=-, "http://127.0.0.1:7474"]
      interval: 3s
      retries: 60

  esscli:
    profiles: [cli]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more}
    volumes:
      - ${PWD:-.}:/work
      - state:/state

volumes:
  graph:
  state:
