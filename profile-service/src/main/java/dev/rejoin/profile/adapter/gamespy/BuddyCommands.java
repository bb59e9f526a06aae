package dev.rejoin.profile.adapter.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.profile.adapter.gamespy.GpCommandDispatcher.Command;
import dev.rejoin.profile.friend.BlockService;
import dev.rejoin.profile.friend.FriendService;
import dev.rejoin.profile.message.InvitationService;
import dev.rejoin.profile.message.MessageService;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands about other players: statuses, friends, blocks and messages. */
@Component
class BuddyCommands {
    private static final Pattern INVITATION = Pattern.compile("\\|p\\|([0-9]{1,9})(?:\\|l\\|(.*))?", Pattern.DOTALL);

    private final GpMailboxReader mailbox;
    private final FriendService friends;
    private final BlockService blocks;
    private final MessageService messages;
    private final StatusMapper statuses;
    private final GameSignalRelay signals;
    private final InvitationService invitations;

    BuddyCommands(
            GpMailboxReader mailbox,
            FriendService friends,
            BlockService blocks,
            MessageService messages,
            StatusMapper statuses,
            GameSignalRelay signals,
            InvitationService invitations) {
        this.mailbox = mailbox;
        this.friends = friends;
        this.blocks = blocks;
        this.messages = messages;
        this.statuses = statuses;
        this.signals = signals;
        this.invitations = invitations;
    }

    Stream<Command> all() {
        return Stream.of(
                new Command(
                        "status",
                        GpError.STATUS,
                        (session, request) -> setStatus(session, request, "status", "statstring")),
                new Command(
                        "statusinfo",
                        GpError.STATUS,
                        (session, request) -> setStatus(session, request, "state", "richStatus")),
                new Command("addbuddy", GpError.ADD_BUDDY, this::addBuddy),
                aboutPlayer("authadd", GpError.AUTHORISE, "fromprofileid", friends::accept),
                new Command("delbuddy", GpError.DELETE_BUDDY, this::deleteBuddy),
                aboutPlayer("revoke", GpError.DELETE_BUDDY, "profileid", friends::end),
                aboutPlayer("addblock", GpError.GENERAL, "profileid", blocks::block),
                aboutPlayer("removeblock", GpError.GENERAL, "profileid", blocks::unblock),
                aboutPlayer("delblock", GpError.GENERAL, "profileid", blocks::unblock),
                new Command("bm", GpError.MESSAGE, this::relay),
                new Command(
                        "pinvite",
                        GpError.MESSAGE,
                        (session, request) -> invite(
                                session.caller(),
                                GpConnection.number(request, "profileid"),
                                GpConnection.number(request, "productid"),
                                request.get("location").orElse(""))));
    }

    /** A command that only names another player, under that key. */
    private static Command aboutPlayer(String name, GpError error, String key, ObjIntConsumer<Caller> action) {
        return new Command(
                name, error, (session, request) -> action.accept(session.caller(), GpConnection.number(request, key)));
    }

    private void setStatus(GpSession session, BackslashPairs request, String codeKey, String textKey) {
        BuddyStatus status = new BuddyStatus(
                GpConnection.number(request, codeKey),
                request.get(textKey).orElse(""),
                request.get("locstring").orElse(""));
        statuses.set(session.caller(), status);
        session.status = status;
    }

    /** A game asks back after it has authorised, when the two are friends already. That is no error. */
    private void addBuddy(GpSession session, BackslashPairs request) {
        int other = GpConnection.number(request, "newprofileid");
        friends.ask(session.caller(), other);
        session.buddies.asked(other);
        session.stale = true;
        mailbox.catchUp(session);
    }

    /** That may make room for a friend who was left out. */
    private void deleteBuddy(GpSession session, BackslashPairs request) {
        int other = GpConnection.number(request, "delprofileid");
        friends.end(session.caller(), other);
        session.buddies.dropped(other);
        session.stale = true;
        mailbox.catchUp(session);
    }

    /** The types that only a server may send, such as statuses, are not passed on. */
    private void relay(GpSession session, BackslashPairs request) {
        Caller caller = session.caller();
        int type = GpConnection.number(request, "bm");
        int to = GpConnection.number(request, "t");
        String text = request.get("msg").orElse("");
        Matcher invitation = INVITATION.matcher(text);
        if (type == BuddyMessage.TEXT) {
            messages.send(caller, new MessageService.Draft(to, text), null);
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
        invitations.toLocation(caller, to, productId, fitted);
    }
}
