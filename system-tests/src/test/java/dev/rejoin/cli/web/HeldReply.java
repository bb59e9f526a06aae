package dev.rejoin.cli.web;

import static org.awaitility.Awaitility.await;

import java.time.Duration;

/** The reply to one request of the page. The service gets the request, and the test decides what becomes of the reply. */
final class HeldReply {
    private final BrowserTab tab;

    /** Holds the reply to the next request whose method and path, such as {@code POST /v1/messages}, match. */
    HeldReply(BrowserTab tab, String pattern) {
        this.tab = tab;
        tab.run("""
                const real = fetch, wanted = new RegExp(arguments[0]);
                window.held = null;
                window.fetch = async (url, init) => {
                    if (!wanted.test(init.method + ' ' + url)) return real(url, init);
                    window.fetch = real;
                    const reply = await real(url, init);
                    return new Promise((resolve, reject) => {
                        window.held = {deliver: () => resolve(reply), lose: () => reject(new TypeError())};
                    });
                };
                """, pattern);
    }

    /** Waits until the service has answered. */
    HeldReply arrived() {
        await().pollInSameThread()
                .atMost(Duration.ofSeconds(30))
                .until(() -> tab.run("return held !== null").equals(true));
        return this;
    }

    BrowserTab deliver() {
        arrived().tab.run("held.deliver()");
        return tab;
    }

    BrowserTab lose() {
        arrived().tab.run("held.lose()");
        return tab;
    }
}
