package dev.rejoin.profile.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.profile.friend.Blocks;
import dev.rejoin.profile.friend.Friends;
import dev.rejoin.profile.gamespy.Commands.Command;
import dev.rejoin.profile.message.Messages;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands about other players: statuses, friends, blocks and messages. */
@Component
class BuddyCommands {
    private static final Pattern INVITATION = Pattern.compile("\\|p\\|([0-9]{1,9})(?:\\|l\\|(.*))?", Pattern.DOTALL);

    private final Players players;
    private final Friends friends;
    private final Blocks blocks;
    private final Messages messages;
    private final Statuses statuses;
    private final Signals signals;

    BuddyCommands(
            Players players, Friends friends, Blocks blocks, Messages messages, Statuses statuses, Signals signals) {
        this.players = players;
        this.friends = friends;
        this.blocks = blocks;
        this.messages = messages;
        this.statuses = statuses;
        this.signals = signals;
    }

    Stream<Command> all() {
        return Stream.of(
                new Command(
                        "status",
                        GpError.STATUS,
                        (player, request) -> setStatus(player, request, "status", "statstring")),
                new Command(
                        "statusinfo",
                        GpError.STATUS,
                        (player, request) -> setStatus(player, request, "state", "richStatus")),
                new Command("addbuddy", GpError.ADD_BUDDY, this::addBuddy),
                new Command(
                        "authadd",
                        GpError.AUTHORISE,
                        (player, request) -> friends.accept(player.caller(), Link.number(request, "fromprofileid"))),
                new Command("delbuddy", GpError.DELETE_BUDDY, this::deleteBuddy),
                new Command(
                        "revoke",
                        GpError.DELETE_BUDDY,
                        (player, request) -> friends.end(player.caller(), Link.number(request, "profileid"))),
                new Command(
                        "addblock",
                        GpError.GENERAL,
                        (player, request) -> blocks.block(player.caller(), Link.number(request, "profileid"))),
                new Command("removeblock", GpError.GENERAL, this::unblock),
                new Command("delblock", GpError.GENERAL, this::unblock),
                new Command("bm", GpError.MESSAGE, this::relay),
                new Command(
                        "pinvite",
                        GpError.MESSAGE,
                        (player, request) -> invite(
                                player.caller(),
                                Link.number(request, "profileid"),
                                Link.number(request, "productid"),
                                request.get("location").orElse(""))));
    }

    private void setStatus(Player player, Pairs request, String codeKey, String textKey) {
        BuddyStatus status = new BuddyStatus(
                Link.number(request, codeKey),
                request.get(textKey).orElse(""),
                request.get("locstring").orElse(""));
        statuses.set(player.caller(), status);
        player.status = status;
    }

    /** A game asks back after it has authorised, when the two are friends already. That is no error. */
    private void addBuddy(Player player, Pairs request) {
        int other = Link.number(request, "newprofileid");
        friends.ask(player.caller(), other);
        player.buddies.asked(other);
        player.stale = true;
        players.catchUp(player);
    }

    /** That may make room for a friend who was left out. */
    private void deleteBuddy(Player player, Pairs request) {
        int other = Link.number(request, "delprofileid");
        friends.end(player.caller(), other);
        player.buddies.dropped(other);
        player.stale = true;
        players.catchUp(player);
    }

    private void unblock(Player player, Pairs request) {
        blocks.unblock(player.caller(), Link.number(request, "profileid"));
    }

    /** The types that only a server may send, such as statuses, are not passed on. */
    private void relay(Player player, Pairs request) {
        Caller caller = player.caller();
        int type = Link.number(request, "bm");
        int to = Link.number(request, "t");
        String text = request.get("msg").orElse("");
        Matcher invitation = INVITATION.matcher(text);
        if (type == BuddyMessage.TEXT) {
            messages.send(caller, new Messages.Draft(to, text), null);
        } else if (type == BuddyMessage.GAME_DATA && text.length() <= GpText.MESSAGE_LENGTH) {
            signals.send(caller, to, new BuddyMessage(type, caller.profileId(), text));
        } else if (type == BuddyMessage.INVITATION && invitation.matches()) {
            invite(caller, to, Integer.parseInt(invitation.group(1)), requireNonNullElse(invitation.group(2), ""));
        } else {
            throw Refusal.invalid("Only text, invitations and game data of up to %d bytes are passed on."
                    .formatted(GpText.MESSAGE_LENGTH));
        }
    }

    private void invite(Caller caller, int to, int productId, String location) {
        String fitted = GpText.fit(location, caller.game().gamespy().profiles().locationLength());
        signals.send(caller, to, BuddyMessage.invitation(caller.profileId(), productId, fitted));
    }
}
