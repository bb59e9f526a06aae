package dev.rejoin.simulation.demo;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.chat.ChatClient;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpClient;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** An evening of THUG2 as its PC edition would spend it: over GameSpy's protocols alone, and with its checks. */
public final class RetailDemo {
    private static final String ROOM = "Europe";
    private final Game game;
    private final GameSpyRules.Title title;
    private final Narrator narrator;
    private final Thug2Checks checks;

    /** @param game THUG2's file, or a copy of it, which stands for what is built into the game */
    public RetailDemo(Game game, Narrator narrator) {
        this.game = game;
        this.title = game.gamespy().titles().stream()
                .filter(each -> each.webFolder() != null)
                .findFirst()
                .orElseThrow();
        this.narrator = narrator;
        this.checks = new Thug2Checks(narrator);
    }

    public void play(RetailEndpoints hostAt, RetailEndpoints guestAt) throws IOException {
        try (RetailPlayer host = new RetailPlayer(hostAt, title, "RetailHost");
                RetailPlayer guest = new RetailPlayer(guestAt, title, "RetailGuest")) {
            narrator.step("The game starts");
            greet(hostAt);
            narrator.step("Two players choose Create");
            for (RetailPlayer player : List.of(host, guest)) {
                player.create();
                narrator.say(player.name + " is logged in as profile " + player.id());
            }
            narrator.step("Groups and chat");
            int group = chooseGroup(guest);
            chat(host, guest, PeerNames.groupChannel(group));
            narrator.step("Buddies and an offline message");
            befriend(host, guest);
            page(host, guest);
            new RetailNatDemo(host, guest, narrator).hostAndJoin(group);
            PortedPlayerDemo.meet(game, guest, narrator);
            new RetailMatchDemo(game, host, guest, narrator).play();
            narrator.step("A second login");
            logInAgain(host, guest);
        }
    }

    private void greet(RetailEndpoints endpoints) throws IOException {
        InetSocketAddress master = endpoints.at(WellKnownPort.GAMESPY_REPORTING);
        try (RetailSocket socket = new RetailSocket(master)) {
            int status = socket.ask(
                            master,
                            new FromHost.AvailabilityCheck(title.gamename()).encode(),
                            RetailSocket.ofType(ToHost.Availability.class, ToHost::decode))
                    .status();
            narrator.expect(status == ToHost.Availability.AVAILABLE, "an available game, but its status is " + status);
            narrator.say(title.gamename() + " is available");
        }
        String hostname = game.gamespy().hostnames().get(0);
        narrator.say("http://" + hostname + "/motd.dat passes its checksum: "
                + checks.motd(endpoints.fetch(hostname, "/motd.dat")));
        endpoints.fetch("motd.gamespy.com", "/motd/motd.asp?userid=0&productid=" + title.productId());
    }

    private int chooseGroup(RetailPlayer player) throws IOException {
        List<ListEntry> groups = player.list(
                "", FromBrowser.Query.GROUPS, "hostname", "numwaiting", "maxplayers", "minrating", "maxrating");
        narrator.say("Groups: "
                + groups.stream().map(ListEntry::keys).map(checks::room).collect(Collectors.joining(", ")));
        Optional<ListEntry> chosen = groups.stream()
                .filter(group -> ROOM.equals(group.keys().get("hostname")))
                .findFirst();
        narrator.expect(chosen.isPresent(), "the group " + ROOM);
        return chosen.orElseThrow().groupId();
    }

    private void chat(RetailPlayer host, RetailPlayer guest, String channel) throws IOException {
        try (ChatClient hostChat = openChat(host);
                ChatClient guestChat = openChat(guest)) {
            register(hostChat, host);
            String nick = register(guestChat, guest);
            hostChat.join(channel);
            narrator.say(guest.name + " finds in " + channel + ": "
                    + guestChat.join(channel).stream().map(checks::nameIn).collect(Collectors.joining(", ")));
            narrator.say(host.name + " sees "
                    + checks.nameIn(heard(hostChat, "JOIN", nick).nick()) + " enter");
            guestChat.send(IrcLine.of("PRIVMSG", channel).saying("Anyone up for Boston?"));
            IrcLine line = heard(hostChat, "PRIVMSG", nick);
            narrator.say(host.name + " reads: <" + checks.nameIn(line.nick()) + "> " + line.parameter(1));
        }
    }

    private ChatClient openChat(RetailPlayer player) throws IOException {
        return new ChatClient(player.endpoints.connect(WellKnownPort.GAMESPY_CHAT), title.gamename(), title.key());
    }

    private String register(ChatClient chat, RetailPlayer player) throws IOException {
        IrcLine answer = chat.register("a" + player.id() + "_" + player.name, PeerNames.user(0, player.id()));
        narrator.expect(answer.command().equals("001"), "a welcome to chat, but: " + answer.written());
        return answer.parameter(0);
    }

    private static IrcLine heard(ChatClient chat, String command, String nick) throws IOException {
        List<IrcLine> lines =
                chat.until(line -> line.command().equals(command) && line.nick().equals(nick));
        return lines.get(lines.size() - 1);
    }

    private void befriend(RetailPlayer host, RetailPlayer guest) throws IOException {
        host.gp().addBuddy(guest.id());
        narrator.say(guest.name + " has a request from " + host.name + ": "
                + guest.gp().awaitFrom(host.id(), BuddyMessage.REQUEST).split("\\|", -1)[0]);
        guest.gp().authorise(host.id());
        guest.gp().setStatus(new BuddyStatus(BuddyStatus.AWAY, "Getting pizza", ""));
        narrator.say(host.name + " sees " + guest.name + ": away, "
                + awaitStatus(host, guest, BuddyStatus.AWAY).text());
    }

    private void page(RetailPlayer host, RetailPlayer guest) throws IOException {
        guest.gp().send(BackslashPairs.of("logout", ""));
        guest.gp().close();
        awaitStatus(host, guest, BuddyStatus.OFFLINE);
        host.tell(guest, "Come back, I am hosting.");
        // Its answer shows that the message has been stored.
        host.gp().profile(host.id());
        narrator.say(guest.name + " goes offline, and " + host.name + " pages them");
        guest.logIn(guest.endpoints);
        narrator.say("At the next login " + guest.name + " gets, from " + host.name + ": "
                + checks.message(guest.gp().awaitFrom(host.id(), BuddyMessage.TEXT)));
    }

    private BuddyStatus awaitStatus(RetailPlayer watcher, RetailPlayer buddy, int code) throws IOException {
        return watcher.awaitStatus(buddy.id(), checks, status -> status.code() == code);
    }

    /** From where the host is, which may be another replica than has the first login. */
    private void logInAgain(RetailPlayer host, RetailPlayer guest) throws IOException {
        try (GpClient first = guest.gp()) {
            guest.logIn(host.endpoints);
            BackslashPairs error = first.reply("error");
            narrator.say("The first connection gets error " + error.get("err").orElse("") + ": "
                    + error.get("errmsg").orElse(""));
            narrator.expect(
                    error.integer("err").equals(Optional.of(GpError.LOGGED_IN_ELSEWHERE.code())),
                    "the error for a login elsewhere");
        }
        host.tell(guest, "Still there?");
        narrator.say(guest.name + " is still logged in, and gets: "
                + checks.message(guest.gp().awaitFrom(host.id(), BuddyMessage.TEXT)));
    }
}
