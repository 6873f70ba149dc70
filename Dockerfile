FROM python:3.14-slim AS build
COPY pyproject.toml hatch_build.py constraints.txt README.md LICENSE /source/
COPY solver /source/solver
COPY service /source/service
RUN python -m venv /opt/exactsmatch \
 && /opt/exactsmatch/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.14-slim
COPY --from=build /opt/exactsmatch /opt/exactsmatch
RUN useradd --system --uid 10001 exactsmatch && install -d -o exactsmatch -m 700 /data
USER exactsmatch
ENV PATH=/opt/exactsmatch/bin:$PATH \
    EXACTSMATCH_DATA_DIR=/data \
    EXACTSMATCH_HOST=0.0.0.0 \
    EXACTSMATCH_PORT=8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=20s CMD ["exactsmatch", "health"]
CMD ["exactsmatch", "serve"]
