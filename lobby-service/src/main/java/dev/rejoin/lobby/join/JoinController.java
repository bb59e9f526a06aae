package dev.rejoin.lobby.join;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.hop.RequestKey;
import dev.rejoin.platform.live.Caller;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class JoinController {
    private final Joins joins;

    record Requested(String id) {}

    record Verdict(@Nullable Boolean accept, @Nullable String reason) {}

    JoinController(Joins joins) {
        this.joins = joins;
    }

    @PostMapping("/v1/servers/{id}/joins")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Requested request(
            Caller caller, @PathVariable String id, @RequestBody JoinRequest request, @Nullable RequestKey key) {
        return new Requested(joins.request(caller, id, request, key));
    }

    @PutMapping("/v1/joins/{id}/answer")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void answer(Caller caller, @PathVariable String id, @RequestBody Verdict verdict) {
        joins.answer(caller, id, Input.required("accept", verdict.accept()), verdict.reason());
    }
}
