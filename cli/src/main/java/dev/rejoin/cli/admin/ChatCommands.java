package dev.rejoin.cli.admin;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands about the users of GameSpy's chat. */
final class ChatCommands {
    private ChatCommands() {}

    @Command(
            name = "chat-users",
            description = "Lists the users of GameSpy's chat, with their addresses. A guest has no profile.")
    static final class Users extends AdminSubcommand.Listing {
        @Override
        public void run() {
            list(
                    path("chatusers"),
                    new Fields(),
                    new TableLayout()
                            .add("NICK", "/nick")
                            .add("PROFILE", "/profile")
                            .add("ADDRESS", "/address")
                            .add("SINCE", "/since")
                            .add("CHANNELS", "/channels"));
        }
    }

    @Command(name = "chat-kick", description = "Closes a connection to GameSpy's chat. The player may connect again.")
    static final class Kick extends AdminSubcommand.ForGame {
        @Parameters(index = "1", paramLabel = "NICK")
        private String nick;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit log.")
        private @Nullable String reason;

        @Override
        public void run() {
            String query = field("nick", nick).with("reason", reason).asQuery();
            show(delete(path("chatusers") + query), "Kicked.");
        }
    }
}
