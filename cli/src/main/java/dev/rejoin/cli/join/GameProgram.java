package dev.rejoin.cli.join;

import dev.rejoin.cli.account.GameUrl;
import dev.rejoin.cli.terminal.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The program that a player has set for a game in {@code join.json}, with its arguments. No shell reads them. */
record GameProgram(List<String> template) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(address|ip|port|id)}");

    static Optional<GameProgram> read(Path file, GameUrl game) {
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        JsonNode root;
        try {
            root = JsonMapper.shared().readTree(Files.readAllBytes(file));
        } catch (IOException e) {
            throw CommandException.of("read the join commands", e);
        } catch (JacksonException e) {
            throw new CommandException(file + " is not JSON: " + e.getOriginalMessage(), e);
        }
        if (!root.isObject()) {
            throw malformed(file);
        }
        return root.propertyStream()
                .filter(entry -> GameUrl.parse(entry.getKey()).equals(game))
                .map(Map.Entry::getValue)
                .findFirst()
                .map(words -> {
                    if (!words.isArray()
                            || words.isEmpty()
                            || !words.valueStream().allMatch(JsonNode::isString)) {
                        throw malformed(file);
                    }
                    return new GameProgram(
                            words.valueStream().map(JsonNode::stringValue).toList());
                });
    }

    private static CommandException malformed(Path file) {
        return new CommandException(
                file
                        + " must give each game's URL a list of words, as in {\"http://host\": [\"game\", \"+connect\", \"{address}\"]}.");
    }

    /** The program itself is never filled in. */
    List<String> words(JoinDestination destination) {
        List<String> words = new ArrayList<>(template.subList(0, 1));
        for (String word : template.subList(1, template.size())) {
            words.add(PLACEHOLDER.matcher(word).replaceAll(found -> value(found.group(1), destination)));
        }
        return words;
    }

    /** Waits for the program, which has the terminal. */
    void run(JoinDestination destination, Consumer<Process> meanwhile) {
        try {
            Process game = new ProcessBuilder(words(destination)).inheritIO().start();
            meanwhile.accept(game);
            int status = game.onExit().join().exitValue();
            if (status != 0) {
                throw new CommandException(template.get(0) + " ended with status " + status + ".");
            }
        } catch (IOException e) {
            throw CommandException.of("start the game", e);
        }
    }

    private static String value(String placeholder, JoinDestination destination) {
        return switch (placeholder) {
            case "address" -> destination.requireAddress().toString();
            case "ip" -> destination.requireAddress().host();
            case "port" -> Integer.toString(destination.requireAddress().port());
            default -> destination.requireId();
        };
    }
}
