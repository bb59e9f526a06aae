package dev.rejoin.cli.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.cli.browse.ServerAddress;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class EzQuakePipeTest {
    private static final ServerAddress SERVER =
            ServerAddress.parse("127.0.0.1:27500").orElseThrow();
    private static final Duration BRIEFLY = Duration.ofMillis(20);

    @TempDir
    Path folder;

    @Test
    void aReaderGetsOneCommand() throws Exception {
        Path fifo = fifo();
        try (RandomAccessFile game = new RandomAccessFile(fifo.toFile(), "rw")) {
            FutureTask<String> line = new FutureTask<>(game::readLine);
            new Thread(line).start();

            assertThat(new EzQuakePipe(fifo, Duration.ofSeconds(30)).connect(SERVER))
                    .isTrue();
            assertThat(line.get()).isEqualTo("connect 127.0.0.1:27500");
        }
    }

    @Test
    void nobodyReadingBlocksNothingAndLeavesNothing() throws Exception {
        Path fifo = fifo();
        EzQuakePipe pipe = new EzQuakePipe(fifo, BRIEFLY);
        assertThat(pipe.connect(SERVER)).isFalse();

        try (RandomAccessFile frozen = new RandomAccessFile(fifo.toFile(), "rw");
                InputStream backlog = new FileInputStream(fifo.toFile())) {
            assertThat(pipe.connect(SERVER)).isFalse();
            assertThat(backlog.available()).isZero();

            frozen.write(new byte[4096]);
            assertThat(pipe.connect(SERVER)).isFalse();
            assertThat(backlog.available()).isEqualTo(4096);
        }
    }

    @Test
    void onlyTheUsersOwnFifoIsWritten() throws Exception {
        Path fifo = fifo();
        Path file = Files.createFile(folder.resolve("file"));
        int stranger = (int) Files.getAttribute(fifo, "unix:uid") + 1;

        for (Path wrong : List.of(file, Files.createSymbolicLink(folder.resolve("link"), fifo))) {
            assertThatThrownBy(() -> new EzQuakePipe(wrong, BRIEFLY).connect(SERVER))
                    .hasMessageContaining("not a FIFO");
        }
        assertThat(file).isEmptyFile();
        assertThatThrownBy(() -> new EzQuakePipe(fifo, BRIEFLY).requireFifoOf(stranger))
                .hasMessageContaining("another user");
        assertThat(new EzQuakePipe(folder.resolve("missing"), BRIEFLY).connect(SERVER))
                .isFalse();
        assertThat(folder.resolve("missing")).doesNotExist();
    }

    private Path fifo() throws Exception {
        Path fifo = folder.resolve("fifo");
        assertThat(new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor())
                .isZero();
        return fifo;
    }
}
