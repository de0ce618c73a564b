# One image for the driver and the executors. From the top of the checkout:
#   docker build -f deploy/Dockerfile -t wikivec .
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends openjdk-17-jre-headless procps tini \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/wikivec
COPY pyproject.toml README.md ./
COPY lib lib
COPY conf conf
COPY jobs jobs
COPY deploy/entrypoint deploy/entrypoint
RUN pip install --no-cache-dir ".[ja,icu]"

RUN useradd --uid 185 --create-home spark
USER 185
WORKDIR /home/spark
ENV SPARK_HOME=/usr/local/lib/python3.11/site-packages/pyspark \
    NUMBA_CACHE_DIR=/tmp/numba
ENTRYPOINT ["tini", "--", "/opt/wikivec/deploy/entrypoint"]
