package dev.rejoin.profile.adapter.http;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.role.RoleStatus;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.profile.account.AccountService;
import dev.rejoin.profile.account.OwnProfile;
import dev.rejoin.profile.account.PasswordService;
import dev.rejoin.profile.account.ProfileService;
import dev.rejoin.profile.role.RoleCheck;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/profiles")
class ProfileController {
    private static final List<String> READ_ONLY_FIELDS = List.of("protected", "rating", "rank");

    private final AccountService accounts;
    private final ProfileService profiles;
    private final PasswordService passwords;
    private final RoleCheck roles;

    record OwnProfileWithRole(
            @JsonUnwrapped OwnProfile profile,
            @JsonUnwrapped RoleStatus role) {}

    record PasswordChange(
            @Nullable String current,
            @JsonProperty("new") @Nullable String replacement) {}

    record EmailChange(@Nullable String password, @Nullable String email) {}

    record RetailPassword(
            @Nullable String password, @Nullable String retailPassword) {}

    record Confirmation(@Nullable String password) {}

    ProfileController(AccountService accounts, ProfileService profiles, PasswordService passwords, RoleCheck roles) {
        this.roles = roles;
        this.accounts = accounts;
        this.profiles = profiles;
        this.passwords = passwords;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    CompletableFuture<OwnProfile> signUp(
            Game game, @RequestBody JsonNode body, @Nullable RequestKey key, InetAddress from) {
        return accounts.signUp(game, readWritable(body, AccountService.SignUp.class), key, from);
    }

    @GetMapping
    Page<ProfileView> find(
            Game game, @RequestParam @Nullable List<Integer> ids, @RequestParam @Nullable String name, Paging paging) {
        if (ids != null && name == null) {
            return profiles.byIds(game, ids, paging);
        }
        if (name != null && ids == null) {
            return profiles.byPrefix(game, name, paging);
        }
        throw Refusal.invalid("Give either the parameter 'ids' or the parameter 'name'.");
    }

    @GetMapping("/{id}")
    ProfileView get(Game game, @PathVariable int id) {
        return profiles.get(game, id);
    }

    @GetMapping("/me")
    OwnProfileWithRole own(Caller caller) {
        ProfileService.Own own = profiles.own(caller);
        return new OwnProfileWithRole(own.profile(), own.hasRole() ? roles.statusOf(caller) : RoleStatus.NONE);
    }

    @PatchMapping("/me")
    OwnProfileWithRole edit(Caller caller, @RequestBody JsonNode body) {
        return new OwnProfileWithRole(
                profiles.edit(caller, readWritable(body, ProfileService.Edit.class)), roles.statusOf(caller));
    }

    @DeleteMapping("/me")
    CompletableFuture<ResponseEntity<Void>> erase(Caller caller, @RequestBody Confirmation body) {
        return noContent(accounts.erase(caller, body.password()));
    }

    @PutMapping("/me/email")
    CompletableFuture<ResponseEntity<Void>> setEmail(Caller caller, @RequestBody EmailChange body) {
        return noContent(accounts.setEmail(caller, body.password(), body.email()));
    }

    @PutMapping("/me/password")
    CompletableFuture<ResponseEntity<Void>> changePassword(Caller caller, @RequestBody PasswordChange body) {
        return noContent(passwords.change(caller, body.current(), body.replacement()));
    }

    @PutMapping("/me/retail-password")
    CompletableFuture<ResponseEntity<Void>> setRetailPassword(Caller caller, @RequestBody RetailPassword body) {
        return noContent(passwords.setRetail(caller, body.password(), body.retailPassword()));
    }

    @DeleteMapping("/me/retail-password")
    CompletableFuture<ResponseEntity<Void>> removeRetailPassword(Caller caller, @RequestBody Confirmation body) {
        return noContent(passwords.removeRetail(caller, body.password()));
    }

    private static <T> T readWritable(JsonNode body, Class<T> type) {
        for (String field : READ_ONLY_FIELDS) {
            if (body.has(field)) {
                throw Refusal.forbidden("A player cannot set '" + field + "'.");
            }
        }
        return Json.request(body, type);
    }

    private static CompletableFuture<ResponseEntity<Void>> noContent(CompletableFuture<?> work) {
        return work.thenApply(done -> ResponseEntity.noContent().build());
    }
}
