package dev.rejoin.profile.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.profile.account.RetailPasswords;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.profile.account.RetailProfiles;
import dev.rejoin.profile.friend.Blocks;
import dev.rejoin.profile.friend.Friends;
import dev.rejoin.profile.message.Messages;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Carries out what a logged-in client asks. A refusal is an error that leaves the connection open. */
@Component
class Commands {
    private static final Pattern INVITATION = Pattern.compile("\\|p\\|([0-9]{1,9})(?:\\|l\\|(.*))?", Pattern.DOTALL);
    /** The sizes of a client's buffers, where they are not those of a nick. */
    private static final Map<String, Integer> LENGTHS =
            Map.of("email", 50, "homepage", 75, "zipcode", 10, "countrycode", 2, "aim", 50, "loc", 127);

    private final Players players;
    private final RetailProfiles profiles;
    private final RetailPasswords passwords;
    private final Friends friends;
    private final Messages messages;
    private final Statuses statuses;
    private final Signals signals;
    private final RateLimiter limiter;
    private final Map<String, Command> commands;

    private record Command(GpError error, BiConsumer<Player, Pairs> action) {}

    Commands(
            Players players,
            RetailProfiles profiles,
            RetailPasswords passwords,
            Friends friends,
            Blocks blocks,
            Messages messages,
            Statuses statuses,
            Signals signals,
            RateLimiter limiter) {
        this.players = players;
        this.profiles = profiles;
        this.passwords = passwords;
        this.friends = friends;
        this.messages = messages;
        this.statuses = statuses;
        this.signals = signals;
        this.limiter = limiter;
        this.commands = Map.ofEntries(
                command("getprofile", GpError.GET_PROFILE, this::getProfile),
                command(
                        "updatepro",
                        GpError.UPDATE_PROFILE,
                        (player, request) -> profiles.update(player.caller(), request.toMap())),
                command("updateui", GpError.UPDATE_ACCOUNT, this::updateAccount),
                command("newprofile", GpError.NEW_PROFILE, this::newProfile),
                command("registernick", GpError.REGISTER_NICK, this::registerNick),
                command("status", GpError.STATUS, this::setStatus),
                command("addbuddy", GpError.ADD_BUDDY, this::addBuddy),
                command(
                        "authadd",
                        GpError.AUTHORISE,
                        (player, request) -> friends.accept(player.caller(), Link.number(request, "fromprofileid"))),
                command("delbuddy", GpError.DELETE_BUDDY, this::deleteBuddy),
                command(
                        "revoke",
                        GpError.DELETE_BUDDY,
                        (player, request) -> friends.end(player.caller(), Link.number(request, "profileid"))),
                command(
                        "addblock",
                        GpError.GENERAL,
                        (player, request) -> blocks.block(player.caller(), Link.number(request, "profileid"))),
                command(
                        "removeblock",
                        GpError.GENERAL,
                        (player, request) -> blocks.unblock(player.caller(), Link.number(request, "profileid"))),
                command("bm", GpError.MESSAGE, this::relay),
                command(
                        "pinvite",
                        GpError.MESSAGE,
                        (player, request) -> invite(
                                player.caller(),
                                Link.number(request, "profileid"),
                                Link.number(request, "productid"),
                                request.get("location").orElse(""))));
    }

    void carryOut(Player player, Pairs request) {
        Command command = commands.get(request.command());
        try {
            player.caller().takePerSession(limiter, Rate.REQUESTS_PER_SESSION);
            if (command == null) {
                // Only a request with an id is waited for. Keepalives have none.
                if (request.get("id").isPresent()) {
                    player.link.reply(
                            request,
                            GpError.PARSE.warning("There is no command " + Input.quote(request.command()) + " here."));
                }
            } else if (!request.integer("sesskey").equals(Optional.of(player.key()))) {
                player.link.reply(
                        request, GpError.BAD_SESSION_KEY.warning("The session key is not this connection's."));
            } else if (players.confirm(player)) {
                command.action().accept(player, request);
            }
        } catch (Refusal refusal) {
            player.link.reply(
                    request,
                    Errors.of(command == null ? GpError.GENERAL : command.error(), refusal)
                            .warning(refusal.detail()));
        }
    }

    private static Map.Entry<String, Command> command(String name, GpError error, BiConsumer<Player, Pairs> action) {
        return Map.entry(name, new Command(error, action));
    }

    private void getProfile(Player player, Pairs request) {
        RetailProfile profile = profiles.get(player.caller().game(), Link.number(request, "profileid"));
        Map<String, String> details = new LinkedHashMap<>();
        profiles.detailsFor(player.caller(), profile)
                .forEach((key, value) -> details.put(
                        key.equals(RetailProfiles.PUBLIC_MASK) ? "pmask" : key,
                        GpText.fit(value, LENGTHS.getOrDefault(key, GpText.NICK_LENGTH))));
        player.link.reply(
                request,
                Pairs.of("pi", "")
                        .with("profileid", profile.id())
                        .with(SearchPort.names(profile))
                        .with(Pairs.of(details))
                        .with("sig", BuddyMessage.SIGNATURE));
    }

    /** The other keys describe the player's computer, and are not kept. */
    private void updateAccount(Player player, Pairs request) {
        Caller caller = player.caller();
        if (request.get("email")
                .filter(email -> profiles.byEmail(caller.game(), email)
                        .filter(first -> first.accountId() == caller.accountId())
                        .isEmpty())
                .isPresent()) {
            throw Refusal.forbidden("An account's email cannot be changed in a game.");
        }
        GpPasswords.in(request)
                .filter(password -> !password.equals(player.password))
                .ifPresent(password -> player.link.after(
                        passwords.changeFromGame(caller, player.password, password),
                        done -> players.announce(player, password),
                        refusal -> player.link.reply(request, GpError.UPDATE_ACCOUNT.warning(refusal.detail()))));
    }

    private void newProfile(Player player, Pairs request) {
        player.link.reply(
                request,
                Pairs.of("npr", "")
                        .with(
                                "profileid",
                                profiles.add(
                                        player.caller(), request.get("nick").orElse(null))));
    }

    private void registerNick(Player player, Pairs request) {
        profiles.update(
                player.caller(), Map.of("uniquenick", request.get("uniquenick").orElse("")));
        player.link.reply(request, Pairs.of("rn", ""));
    }

    private void setStatus(Player player, Pairs request) {
        BuddyStatus status = new BuddyStatus(
                Link.number(request, "status"),
                request.get("statstring").orElse(""),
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

    private void deleteBuddy(Player player, Pairs request) {
        int other = Link.number(request, "delprofileid");
        friends.end(player.caller(), other);
        player.buddies.dropped(other);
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
        signals.send(caller, to, BuddyMessage.invitation(caller.profileId(), productId, location));
    }
}
