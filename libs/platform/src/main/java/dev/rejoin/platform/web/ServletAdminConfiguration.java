package dev.rejoin.platform.web;

import dev.rejoin.platform.admin.AdminJson;
import dev.rejoin.platform.admin.AdminProblems;
import dev.rejoin.platform.admin.ManagementServer;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.coyote.AbstractProtocol;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.Shutdown;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;
import org.springframework.http.converter.ByteArrayHttpMessageConverter;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.http.converter.ResourceHttpMessageConverter;
import org.springframework.http.converter.StringHttpMessageConverter;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.ErrorResponse;
import org.springframework.web.filter.UrlHandlerFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The management context of a service that is a process of its own. It is ordered ahead of the service's set-up. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Order(Ordered.HIGHEST_PRECEDENCE)
@Import(ServletAdminSecurity.class)
class ServletAdminConfiguration implements WebMvcConfigurer {
    private static final int READ_TIMEOUT_MILLIS = 10_000;

    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters
                .addCustomConverter(new ArgumentsReader())
                .addCustomConverter(new ByteArrayHttpMessageConverter())
                .addCustomConverter(new StringHttpMessageConverter())
                .addCustomConverter(new ResourceHttpMessageConverter())
                .addCustomConverter(new JacksonJsonHttpMessageConverter(AdminJson.writer()));
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> adminConnectionLimits() {
        return factory -> {
            factory.setShutdown(Shutdown.IMMEDIATE);
            factory.addConnectorCustomizers(connector -> {
                AbstractProtocol<?> protocol = (AbstractProtocol<?>) connector.getProtocolHandler();
                protocol.setConnectionTimeout(READ_TIMEOUT_MILLIS);
                protocol.setMaxConnections(ManagementServer.MAX_CONNECTIONS);
            });
        };
    }

    @Bean
    @Order(1)
    Filter trailingSlashFilter() {
        return UrlHandlerFilter.trailingSlashHandler("/**").wrapRequest().build();
    }

    /** curl calls its body a form, which Spring would take apart. */
    @Bean
    @Order(2)
    Filter everyBodyIsJsonFilter() {
        return (request, response, chain) -> chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                    @Override
                    public String getContentType() {
                        return MediaType.APPLICATION_JSON_VALUE;
                    }
                },
                response);
    }

    @Bean
    HandlerExceptionResolver adminProblemResolver(AdminProblems problems) {
        return new ProblemResolver(problems);
    }

    /** Leaves what an operation throws to {@link ProblemAdvice}. */
    @Order(Ordered.HIGHEST_PRECEDENCE)
    private record ProblemResolver(AdminProblems problems) implements HandlerExceptionResolver {
        @Override
        public @Nullable ModelAndView resolveException(
                HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
            if (!(failure instanceof ErrorResponse error
                    && error.getStatusCode().is4xxClientError())) {
                return null;
            }
            String path =
                    request.getRequestURI().substring(request.getContextPath().length());
            try {
                ProblemAdvice.write(
                        problems.of(error, path, new ServletServerHttpRequest(request).getHeaders()), response);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new ModelAndView();
        }
    }

    private static final class ArgumentsReader extends AbstractHttpMessageConverter<Object> {
        ArgumentsReader() {
            super(MediaType.ALL);
        }

        @Override
        protected boolean supports(Class<?> type) {
            return type == Map.class;
        }

        @Override
        protected Object readInternal(Class<?> type, HttpInputMessage message) throws IOException {
            return AdminJson.arguments(message.getBody().readNBytes(AdminJson.MAX_BODY_BYTES + 1));
        }

        @Override
        protected boolean canWrite(@Nullable MediaType mediaType) {
            return false;
        }

        @Override
        protected void writeInternal(Object value, HttpOutputMessage message) {
            throw new UnsupportedOperationException();
        }
    }
}
