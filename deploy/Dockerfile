# From the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY deploy/requirements.txt .
RUN python -m venv /opt/mazesite \
    && /opt/mazesite/bin/pip install --no-cache-dir --no-deps -r requirements.txt
COPY pyproject.toml README.md ./
COPY mazesite mazesite
COPY frontend frontend
COPY lobbies lobbies
COPY games games
RUN /opt/mazesite/bin/pip install --no-cache-dir --no-deps . && /opt/mazesite/bin/pip check

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home mazesite \
    && install -d -o mazesite -m 700 /data /backups
COPY --from=build /opt/mazesite /opt/mazesite
ENV PATH=/opt/mazesite/bin:$PATH MAZESITE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["mazesite"]
CMD ["serve", "--host", "0.0.0.0"]
