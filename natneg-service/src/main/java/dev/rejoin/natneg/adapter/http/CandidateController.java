package dev.rejoin.natneg.adapter.http;

import dev.rejoin.contracts.session.Caller;
import dev.rejoin.natneg.candidates.CandidateExchange;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class CandidateController {
    private final CandidateExchange exchange;

    record Offer(@Nullable List<String> candidates) {}

    CandidateController(CandidateExchange exchange) {
        this.exchange = exchange;
    }

    @PutMapping("/v1/nat/{join}/candidates")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void offer(Caller caller, @PathVariable String join, @RequestBody Offer offer) {
        exchange.offer(caller, join, offer.candidates());
    }
}
