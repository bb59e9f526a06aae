package dev.rejoin.contracts.match;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.internal.FailoverInterceptor;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.RequestLog;
import dev.rejoin.contracts.internal.ServiceAddresses;
import java.time.Clock;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/** Imported by the services that call match-service. */
@Configuration(proxyBeanMethods = false)
public class MatchClientConfiguration {
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(1);
    private static final Timeout READ_TIMEOUT = Timeout.ofSeconds(2);

    /** More than a service has threads, so that no call waits for one. */
    private static final int CONNECTIONS = 256;

    @Bean
    @ConditionalOnMissingBean
    public MatchApi matchApi(ServiceAddresses services, DeploymentSecret secret) {
        RestClient client = RestClient.builder()
                .requestInterceptor(new FailoverInterceptor(services.of(App.MATCH)))
                .requestFactory(new HttpComponentsClientHttpRequestFactory(httpClient()))
                .configureMessageConverters(converters -> converters
                        .disableDefaults()
                        .addCustomConverter(new JacksonJsonHttpMessageConverter(Json.mapper())))
                .defaultHeader(InternalHeaders.SECRET, secret.reveal())
                .requestInitializer(request -> {
                    String requestId = MDC.get(RequestLog.REQUEST_ID);
                    if (requestId != null) {
                        request.getHeaders().set(InternalHeaders.REQUEST_ID, requestId);
                    }
                })
                .build();
        return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(client))
                .build()
                .createClient(MatchApi.class);
    }

    @Bean
    RatingCache ratings(MatchApi match, Clock clock) {
        return new RatingCache(match, clock);
    }

    /** It works in the caller's thread. The JDK's client hands each call from thread to thread, at several times the cost. */
    private static HttpClient httpClient() {
        HttpClientConnectionManager pool = PoolingHttpClientConnectionManagerBuilder.create()
                .setMaxConnPerRoute(CONNECTIONS)
                .setMaxConnTotal(CONNECTIONS)
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(CONNECT_TIMEOUT)
                        .setSocketTimeout(READ_TIMEOUT)
                        .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                        .build())
                .build();
        return HttpClients.custom()
                .setConnectionManager(pool)
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableAuthCaching()
                .disableContentCompression()
                .build();
    }
}
