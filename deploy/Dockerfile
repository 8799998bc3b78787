# Build from the repository's root: docker build -f deploy/Dockerfile --build-arg VARIANT=cpu .
# VARIANT=gpu takes PyTorch's CUDA build. The driver comes from the host.

FROM python:3.11-slim-bookworm AS build
ARG VARIANT=cpu
ENV PATH=/opt/multitext/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
RUN python -m venv /opt/multitext
WORKDIR /source
COPY constraints.txt .
RUN case "$VARIANT" in \
      cpu) pip install --no-deps -c constraints.txt --index-url https://download.pytorch.org/whl/cpu torch ;; \
      gpu) pip install -c constraints.txt torch ;; \
      *) echo "VARIANT must be cpu or gpu." >&2; exit 1 ;; \
    esac
COPY . .
RUN pip install -c constraints.txt '.[analysis,llm,s3,training]'

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home multitext && install -d -o multitext -g multitext -m 700 /data
COPY --from=build /opt/multitext /opt/multitext
ENV PATH=/opt/multitext/bin:$PATH MULTITEXT_HOME=/data HF_HOME=/data/huggingface PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/multitext
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=10m \
  CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
CMD ["multitext", "serve", "--host", "0.0.0.0"]
