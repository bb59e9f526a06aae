package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A nick that other games could not take, and the one that they are given for it. Its owner goes on seeing their own, as
 * many games offer a refused nick again for ever, and old ones ignore a nick that the server picks.
 */
record NickAlias(String own, String shown) {
    /** The two change places, so it serves for both directions, and for someone else who has the nick {@code own}. */
    IrcLine translate(IrcLine line) {
        int bang = line.source().indexOf('!');
        String text = line.text();
        return new IrcLine(
                bang < 0 ? line.source() : swap(line.nick()) + line.source().substring(bang),
                line.command(),
                line.words().stream().map(this::swap).toList(),
                text != null && line.command().equals("353")
                        ? Stream.of(text.split(" ", -1)).map(this::swapMarked).collect(Collectors.joining(" "))
                        : text);
    }

    private String swapMarked(String name) {
        return name.startsWith("@") || name.startsWith("+") ? name.charAt(0) + swap(name.substring(1)) : swap(name);
    }

    private String swap(String word) {
        if (ChatNames.same(word, own)) {
            return shown;
        }
        return ChatNames.same(word, shown) ? own : word;
    }
}
