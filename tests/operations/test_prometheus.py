"""A Prometheus server, scraping through Caddy as the hosting page says."""

import re

from tests.operations.stack import Prometheus, Proxy, compose_config
from tests.site import ROOT, Site, wait_until

TOKEN = "a-token-for-the-scraper"


def test_prometheus_reads_every_documented_metric_and_sees_a_table_opened(tmp_path, browser):
    proxy = Proxy(tmp_path)
    url = f"https://127.0.0.1:{proxy.port}"
    service = compose_config(LOWBALL_URL=url)["services"]["proxy"]
    with (
        Site(tmp_path / "web", LOWBALL_URL=url, LOWBALL_METRICS_TOKEN=TOKEN) as site,
        proxy.configure(service, site.port),
    ):
        wait_until(lambda: proxy.has_certificate("127.0.0.1"))
        with Prometheus(tmp_path / "prometheus").configure(proxy, TOKEN) as prometheus:
            ann = browser(url, "Ann", ignore_https_errors=True)
            ann.open_table()
            wait_until(lambda: prometheus.value("lowball_sockets") == 1, 60)
            assert prometheus.value("lowball_tables_opened_total") == 1
            kinds = {name: found[0]["type"] for name, found in prometheus.ask("metadata").items()}
            ann.page.close()

    table = (ROOT / "docs/hosting.md").read_text().partition("| Metric, after")[2].split("\n\n")[0]
    names = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in table.splitlines()[2:]))
    assert kinds == {
        f"lowball_{name}": "counter" if name.endswith("_total") else "gauge"
        for name in names
        if name != "redis_up"  # This site has no Redis.
    }
