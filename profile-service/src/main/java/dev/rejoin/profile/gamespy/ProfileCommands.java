package dev.rejoin.profile.gamespy;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.profile.account.RetailPasswords;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.profile.account.RetailProfiles;
import dev.rejoin.profile.gamespy.Commands.Command;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.gp.Birthdays;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands that read and change profiles and accounts. */
@Component
class ProfileCommands {
    /** The sizes of a client's buffers, where they are not those of a nick. */
    private static final Map<String, Integer> LENGTHS =
            Map.of("email", 50, "homepage", 75, "zipcode", 10, "countrycode", 2, "aim", 50, "loc", 127);

    private final Players players;
    private final RetailProfiles profiles;
    private final RetailPasswords passwords;

    ProfileCommands(Players players, RetailProfiles profiles, RetailPasswords passwords) {
        this.players = players;
        this.profiles = profiles;
        this.passwords = passwords;
    }

    Stream<Command> all() {
        return Stream.of(
                new Command("getprofile", GpError.GET_PROFILE, this::getProfile),
                new Command(
                        "updatepro",
                        GpError.UPDATE_PROFILE,
                        (player, request) -> profiles.update(player.caller(), request.toMap())),
                new Command("updateui", GpError.UPDATE_ACCOUNT, this::updateAccount),
                new Command("newprofile", GpError.NEW_PROFILE, this::newProfile),
                new Command("delprofile", GpError.DELETE_PROFILE, (player, request) -> {
                    throw Refusal.forbidden("A game cannot delete a profile. The server's web page erases an account.");
                }),
                new Command("registernick", GpError.REGISTER_NICK, this::registerNick),
                // No key is checked anywhere, so none is kept.
                new Command(
                        "registercdkey",
                        GpError.GENERAL,
                        (player, request) -> player.link.reply(request, Pairs.of("rc", "1"))));
    }

    private void getProfile(Player player, Pairs request) {
        int id = Link.number(request, "profileid");
        player.link.reply(
                request,
                Pairs.of("pi", "")
                        .with("profileid", id)
                        .with(
                                id == TextMessages.NOTICE_SENDER
                                        ? Pairs.of("nick", TextMessages.NOTICE_NICK)
                                                .with("uniquenick", TextMessages.NOTICE_NICK)
                                        : describe(player.caller(), id))
                        .with("sig", BuddyMessage.SIGNATURE));
    }

    private Pairs describe(Caller caller, int id) {
        RetailProfile profile = profiles.get(caller.game(), id);
        Map<String, String> details = new LinkedHashMap<>();
        profiles.detailsFor(caller, profile)
                .forEach((key, value) -> details.put(
                        key.equals(RetailProfiles.PUBLIC_MASK) ? "pmask" : key,
                        GpText.fit(value, LENGTHS.getOrDefault(key, GpText.NICK_LENGTH))));
        if (!Birthdays.isValid(details.getOrDefault("birthday", ""))) {
            details.remove("birthday");
        }
        return SearchPort.names(profile).with(Pairs.of(details));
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

    /** With {@code replace}, the profile that is logged in takes the nick, and keeps its friends and scores. */
    private void newProfile(Player player, Pairs request) {
        Caller caller = player.caller();
        String nick = request.get("nick").orElse("");
        boolean replaces = request.integer("replace").orElse(0) != 0;
        if (replaces) {
            profiles.update(caller, Map.of("nick", nick));
        }
        player.link.reply(
                request,
                Pairs.of("npr", "").with("profileid", replaces ? caller.profileId() : profiles.add(caller, nick)));
    }

    private void registerNick(Player player, Pairs request) {
        profiles.update(
                player.caller(), Map.of("uniquenick", request.get("uniquenick").orElse("")));
        player.link.reply(request, Pairs.of("rn", ""));
    }
}
