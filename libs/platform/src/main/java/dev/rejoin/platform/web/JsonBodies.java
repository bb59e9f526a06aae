package dev.rejoin.platform.web;

import dev.rejoin.contracts.api.Json;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;

/**
 * Reads every body as strict JSON and writes every answer with a length, which HTTP/1.0 clients need. A byte array
 * is written as it is.
 */
final class JsonBodies implements HttpMessageConverter<Object> {
    @Override
    public boolean canRead(Class<?> type, @Nullable MediaType mediaType) {
        return true;
    }

    @Override
    public boolean canWrite(Class<?> type, @Nullable MediaType mediaType) {
        return true;
    }

    @Override
    public List<MediaType> getSupportedMediaTypes() {
        return List.of(MediaType.APPLICATION_JSON);
    }

    @Override
    public Object read(Class<?> type, HttpInputMessage message) throws IOException {
        // Without a length, each read would start with a buffer of 16 KB.
        long length = message.getHeaders().getContentLength();
        int atMost = length < 0 ? Integer.MAX_VALUE : (int) Math.min(length, Integer.MAX_VALUE);
        return Json.request(message.getBody().readNBytes(atMost), type);
    }

    @Override
    public void write(Object value, @Nullable MediaType mediaType, HttpOutputMessage message) throws IOException {
        byte[] body = value instanceof byte[] bytes ? bytes : Json.bytes(value);
        message.getHeaders().setContentType(mediaType);
        message.getHeaders().setContentLength(body.length);
        message.getBody().write(body);
    }
}
