package dev.rejoin.cli.nat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.ChildProcess;
import dev.rejoin.cli.Jars;
import dev.rejoin.testkit.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The namespaces of tools/natlab, with one Rejoin and two players' processes that last through every rewiring. */
final class NatLab implements AutoCloseable {
    private static final String SCRIPT =
            Path.of("../tools/natlab").toAbsolutePath().toString();
    private static final String NAME =
            "NATLAB_NAME=rejoin-" + ProcessHandle.current().pid();

    Player a;
    Player b;
    private ChildProcess server;
    private boolean up;

    void start(Path data) throws IOException {
        Programs.require("ip");
        Programs.require("nft");
        Programs.assume(System.getProperty("user.name").equals("root"), "The NAT lab needs root");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        run("up");
        up = true;
        server = new ChildProcess(
                Path.of("."),
                Map.of(),
                Stream.concat(
                                command("exec", "server").stream(),
                                Jars.rejoin(
                                        "serve",
                                        "--bind",
                                        "0.0.0.0",
                                        "--data",
                                        data.toString(),
                                        "--set",
                                        "rejoin.stun.public-address=198.51.100.10,192.168.0.5",
                                        "--set",
                                        "rejoin.relay.public-address=198.51.100.11,192.168.0.6",
                                        "--set",
                                        "rejoin.servers.public-address=198.51.100.10",
                                        "--set",
                                        "rejoin.limits.relays-per-account=100")
                                        .stream())
                        .toList());
        a = new Player("a");
        b = new Player("b");
        server.awaitReady();
    }

    static List<String> command(String... arguments) {
        return Stream.concat(Stream.of("env", NAME, SCRIPT), Stream.of(arguments))
                .toList();
    }

    static String url(String place) {
        return "http://" + (place.equals("server-lan") ? "192.168.0.5" : "198.51.100.10") + ":8080/g/thug2";
    }

    static String run(String... arguments) {
        try (ChildProcess child = new ChildProcess(Path.of("."), Map.of(), command(arguments))) {
            return child.expectExit(0);
        }
    }

    /** Plugs the players in, and logs them in. Gives b's profile. */
    int seat(String placeOfA, String placeOfB) {
        wire(placeOfA, placeOfB);
        return Integer.parseInt(both("login " + url(placeOfA), "login " + url(placeOfB)));
    }

    void wire(String placeOfA, String placeOfB) {
        both("logout", "logout");
        run("wire", placeOfA, placeOfB);
    }

    /** Gives a's answer and b's. */
    List<String> together(String orderOfA, String orderOfB) {
        a.orders.println(orderOfA);
        b.orders.println(orderOfB);
        String ofB;
        String ofA;
        try {
            ofA = a.answer();
        } finally {
            ofB = b.answer();
        }
        return List.of(ofA, ofB);
    }

    @Override
    public synchronized void close() {
        if (up) {
            up = false;
            Stream.of(a, b).filter(Objects::nonNull).forEach(Player::stop);
            try {
                if (server != null) {
                    server.close();
                }
            } finally {
                run("down");
            }
        }
    }

    private String both(String orderOfA, String orderOfB) {
        return together(orderOfA, orderOfB).get(1);
    }

    /** A {@link LabPlayer}. */
    static final class Player {
        private final Process process;
        private final PrintWriter orders;
        private final BufferedReader answers;

        Player(String host) throws IOException {
            process = new ProcessBuilder(command(
                            "exec",
                            host,
                            Jars.JAVA,
                            "-Xmx128m",
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            LabPlayer.class.getName()))
                    .redirectErrorStream(true)
                    .start();
            orders = new PrintWriter(process.outputWriter(UTF_8), true);
            answers = process.inputReader(UTF_8);
        }

        String ask(String order) {
            orders.println(order);
            return answer();
        }

        private String answer() {
            StringBuilder noise = new StringBuilder();
            try {
                for (String line;
                        (line = answers.readLine()) != null;
                        noise.append(line).append('\n')) {
                    if (line.startsWith("= ")) {
                        assertThat(line).as("%s", noise).doesNotStartWith("= FAILED");
                        return line.substring(2);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            throw new AssertionError("A player's process ended: " + noise);
        }

        private void stop() {
            process.destroyForcibly().onExit().join();
        }
    }
}
