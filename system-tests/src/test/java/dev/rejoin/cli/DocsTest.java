package dev.rejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocsTest {
    @Test
    void everyLinkLeadsSomewhereAndTheReadmeLinksEveryPage() throws IOException {
        Path readme = Path.of("../README.md");
        try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
            for (Path page : Stream.concat(
                            Stream.of(readme),
                            docs.filter(file -> file.toString().endsWith(".md")))
                    .toList()) {
                Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)")
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                                .as("a link of " + page)
                                .exists());
                if (!page.equals(readme)) {
                    assertThat(Files.readString(readme))
                            .contains("(" + readme.getParent().relativize(page) + ")");
                }
            }
        }
    }
}
