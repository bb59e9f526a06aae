package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.wire.gamespy.chat.IrcLine;
import dev.rejoin.wire.gamespy.chat.PeerNames;

/**
 * Someone who has a nick.
 *
 * @param id of the connection, or of the profile of a player who uses the HTTP API
 * @param name IRC's user name
 * @param replica holds the connection; empty for a player who uses the HTTP API
 */
record ChatUser(String id, String nick, String name, String host, String replica) {
    String source() {
        return nick + "!" + name + "@" + host;
    }

    IrcLine line(String command, String... words) {
        return IrcLine.of(command, words).from(source());
    }

    ChatUser withNick(String newNick) {
        return new ChatUser(id, newNick, name, host, replica);
    }

    ChatUser withoutAddress() {
        return new ChatUser(id, nick, PeerNames.withoutAddress(name), host, replica);
    }
}
