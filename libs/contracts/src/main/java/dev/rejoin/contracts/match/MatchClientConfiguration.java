package dev.rejoin.contracts.match;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.internal.FailoverInterceptor;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.RequestLog;
import dev.rejoin.contracts.internal.ServiceAddresses;
import java.net.http.HttpClient;
import java.time.Clock;
import java.time.Duration;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/** Imported by the services that call match-service. */
@Configuration(proxyBeanMethods = false)
public class MatchClientConfiguration {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(2);

    @Bean
    @ConditionalOnMissingBean
    public MatchApi matchApi(ServiceAddresses services, DeploymentSecret secret) {
        JdkClientHttpRequestFactory requests = new JdkClientHttpRequestFactory(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(CONNECT_TIMEOUT)
                .build());
        requests.setReadTimeout(READ_TIMEOUT);
        RestClient client = RestClient.builder()
                .requestInterceptor(new FailoverInterceptor(services.of(App.MATCH)))
                .requestFactory(requests)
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
}
