package dev.rejoin.profile.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.AccountRecovery.EmailHolder;
import dev.rejoin.profile.mail.Mail;
import dev.rejoin.profile.mail.MailAddresses;
import dev.rejoin.profile.mail.MailSettings;
import dev.rejoin.profile.mail.Mailer;
import dev.rejoin.profile.recovery.LinkStore.Link;
import java.net.InetAddress;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes links and mails them. The token is in a link's fragment, which reaches no server's log, and opening it spends nothing. */
@Component
class LinkMailer {

    private static final Pattern BLANK_TO_FILL = Pattern.compile("\\{(\\w+)}");

    private final GameDatabase database;
    private final LinkStore links;
    private final Mailer mailer;
    private final MailSettings settings;
    private final Limits limits;

    LinkMailer(GameDatabase database, LinkStore links, Mailer mailer, MailSettings settings, Limits limits) {
        this.database = database;
        this.links = links;
        this.mailer = mailer;
        this.settings = settings;
        this.limits = limits;
    }

    /** The field {@code email} of a request for a link. Without mail, that is the refusal whatever the field holds. */
    String requireAddress(Game game, @Nullable String email) {
        mailer.requireOn(game);
        return MailAddresses.require(email, limits);
    }

    /** @param lock runs later, inside a write, so that no link outlives a change of the email or the password */
    LinkRequested toAccount(Game game, LinkPurpose purpose, InetAddress from, Supplier<Optional<EmailHolder>> lock) {
        return submit(
                game,
                from,
                () -> lock.get().map(holder -> {
                    String token = Ids.secret();
                    links.add(Link.of(purpose, token), holder.accountId(), lifetime());
                    return mail(game, purpose, holder.email(), token, holder);
                }));
    }

    /** @param isWanted runs later, inside a write */
    LinkRequested toAddress(Game game, LinkPurpose purpose, String email, InetAddress from, BooleanSupplier isWanted) {
        return submit(game, from, () -> {
            if (!isWanted.getAsBoolean()) {
                return Optional.empty();
            }
            String token = Ids.secret();
            links.add(Link.of(purpose, token).boundTo(email), null, lifetime());
            return Optional.of(mail(game, purpose, email, token + "?email=" + URLEncoder.encode(email, UTF_8), null));
        });
    }

    private LinkRequested submit(Game game, InetAddress from, Supplier<Optional<Mail>> write) {
        mailer.submit(game, from, () -> database.write(game, write));
        return new LinkRequested(lifetime().toMinutes());
    }

    private Duration lifetime() {
        return Duration.ofMinutes(limits.of(Limit.MAIL_LINK_MINUTES));
    }

    /** @param holder null for a mail that is about no account */
    private Mail mail(Game game, LinkPurpose purpose, String to, String linkEnd, @Nullable EmailHolder holder) {
        String player = holder == null ? "" : Integer.toString(holder.profileId());
        String page = settings.pageOf(game);
        Map<String, String> values = Map.of(
                "game",
                game.name(),
                "player",
                player,
                "page",
                page,
                "link",
                page + "#/" + purpose.view() + "/" + linkEnd);
        String text = BLANK_TO_FILL
                        .matcher(purpose.text())
                        .replaceAll(blank -> Matcher.quoteReplacement(values.get(blank.group(1))))
                + "\nThe first link works once, for %d minutes. If you did not ask for it, you need do nothing.\n"
                        .formatted(lifetime().toMinutes())
                + (game.contact() == null ? "" : "For help: " + game.contact() + "\n");
        String subject = purpose.subject() + " for " + game.name();
        return new Mail(game, purpose.view(), to, holder != null && holder.verified(), subject, text);
    }
}
