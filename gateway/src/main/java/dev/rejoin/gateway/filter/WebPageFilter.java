package dev.rejoin.gateway.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.connection.TrustedProxies;
import dev.rejoin.gateway.proxy.CachedAnswer;
import dev.rejoin.platform.limit.RateLimiter;
import java.io.IOException;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The players' page. It is the same files for every game, which it finds through the public API. */
@Component
public class WebPageFilter implements GatewayFilter {
    private static final String FOLDER = "rejoin/web/";
    private static final String PREACT = "classpath*:META-INF/resources/webjars/preact/*/";
    private static final Pattern FRONT_DOOR = Pattern.compile("/|/g/[A-Za-z0-9-]{1,32}/?");
    private static final Pattern IMPORT_MAP =
            Pattern.compile("<script type=\"importmap\">(.*?)</script>", Pattern.DOTALL);
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    private final Map<String, CachedAnswer> files = new HashMap<>();
    private final String policy;
    private final RateLimiter limiter;
    private final TrustedProxies proxies;

    WebPageFilter(RateLimiter limiter, TrustedProxies proxies) throws IOException, NoSuchAlgorithmException {
        this.limiter = limiter;
        this.proxies = proxies;
        ResourcePatternResolver classPath =
                new PathMatchingResourcePatternResolver(WebPageFilter.class.getClassLoader());
        for (Resource file : classPath.getResources("classpath*:" + FOLDER + "**/*.*")) {
            String url = file.getURL().toString();
            add(url.substring(url.lastIndexOf(FOLDER) + FOLDER.length()), file);
        }
        add("lib/preact.js", classPath.getResources(PREACT + "dist/preact.module.js")[0]);
        add("lib/hooks.js", classPath.getResources(PREACT + "hooks/dist/hooks.module.js")[0]);
        policy = policyFor(
                classPath.getResource("classpath:" + FOLDER + "index.html").getContentAsString(UTF_8));
    }

    /** Whether the request is for one of the page's files. */
    public boolean serves(ServerWebExchange exchange) {
        HttpMethod method = exchange.getRequest().getMethod();
        return (method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)) && fileOf(exchange) != null;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        InetAddress peer = ClientConnection.required(exchange).peer();
        limiter.take(
                Rate.OPEN_REQUESTS_PER_ADDRESS,
                proxies.playerAddress(peer, exchange.getRequest().getHeaders()));
        exchange.getResponse().getHeaders().set("Content-Security-Policy", policy);
        exchange.getResponse().getHeaders().set("Referrer-Policy", "no-referrer");
        return requireNonNull(fileOf(exchange)).writeTo(exchange);
    }

    private @Nullable CachedAnswer fileOf(ServerWebExchange exchange) {
        String path = exchange.getRequest().getURI().getRawPath();
        // Every request of the API comes by here.
        boolean frontDoor = !path.startsWith("/v1/") && FRONT_DOOR.matcher(path).matches();
        return files.get(frontDoor ? "/web/index.html" : path);
    }

    private void add(String name, Resource file) throws IOException {
        String type = requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1)), name);
        files.put("/web/" + name, CachedAnswer.ofFile(type + ";charset=utf-8", file.getContentAsByteArray()));
    }

    /** An import map cannot be a file of its own, so it is allowed by its hash. Trusted Types rule out making markup from text. */
    private static String policyFor(String html) throws NoSuchAlgorithmException {
        String importMap = IMPORT_MAP
                .matcher(html)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1)
                .replace("\r\n", "\n");
        String hash = Base64.getEncoder()
                .encodeToString(MessageDigest.getInstance("SHA-256").digest(importMap.getBytes(UTF_8)));
        return "default-src 'none'; script-src 'self' 'sha256-" + hash
                + "'; style-src 'self'; img-src 'self'; connect-src 'self';"
                + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";
    }
}
