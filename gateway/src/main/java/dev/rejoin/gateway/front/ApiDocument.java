package dev.rejoin.gateway.front;

import dev.rejoin.gateway.http.Reply;
import java.io.IOException;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/** The OpenAPI document, as the jar holds it. */
@Component
class ApiDocument {
    private final byte[] yaml;

    ApiDocument() throws IOException {
        yaml = new ClassPathResource("rejoin/openapi.yaml", ApiDocument.class.getClassLoader()).getContentAsByteArray();
    }

    Reply reply() {
        return Reply.of(200).withBody("application/yaml", yaml);
    }
}
