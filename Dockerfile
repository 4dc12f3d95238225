# One image for every service. The target `lab` adds the tools of a bench.

FROM node:22-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN node scripts/build.mjs

FROM node:22-bookworm-slim AS helix
# What your projects' commands and tests need: Debian packages, and agents' npm packages.
ARG PACKAGES=""
ARG AGENTS=""
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates git openssh-client procps python3 $PACKAGES \
 && rm -rf /var/lib/apt/lists/* \
 && if [ -n "$AGENTS" ]; then npm install --global $AGENTS && npm cache clean --force; fi
COPY --from=build /src/package.json /opt/helix/package.json
COPY --from=build /src/config /opt/helix/config
COPY --from=build /src/skills /opt/helix/skills
COPY --from=build /src/dist /opt/helix/dist
# A new volume takes its owner from the folder that it is mounted on.
RUN ln -s /opt/helix/dist/helix.js /usr/local/bin/helix \
 && install -d -o node -g node -m 700 /var/lib/helix
ENV HELIX_HOME=/var/lib/helix
USER node
WORKDIR /var/lib/helix
ENTRYPOINT ["helix"]

FROM helix AS lab
USER root
RUN apt-get update \
 && apt-get install -y --no-install-recommends can-utils gdb-multiarch openocd \
 && rm -rf /var/lib/apt/lists/*
USER node

# The last stage is what a plain `docker build` makes.
FROM helix
