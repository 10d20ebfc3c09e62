FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/lowball \
    && /opt/lowball/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home lowball \
    && install --directory --owner lowball --mode 700 /data
COPY --from=build /opt/lowball /opt/lowball
ENV PATH=/opt/lowball/bin:$PATH LOWBALL_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["lowball", "serve", "--host", "0.0.0.0"]
