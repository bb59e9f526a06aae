package dev.rejoin.platform.admin;

import dev.rejoin.contracts.error.Refusal;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;

/** Knows one user, the admin, whose credentials are an {@code Authorization} header with the token. */
public final class AdminAuthenticationManager implements AuthenticationManager {
    public static final String ADMIN = "admin";
    private final AdminToken token;

    AdminAuthenticationManager(AdminProperties properties) {
        this.token = new AdminToken(properties.token());
    }

    @Override
    public Authentication authenticate(Authentication request) {
        if (request.getCredentials() instanceof String header && token.admits(header)) {
            return new PreAuthenticatedAuthenticationToken(ADMIN, "", List.of());
        }
        throw new BadCredentialsException("Not the admin token");
    }

    /** For a request that Spring Security's firewall rejects. A stranger learns no more than from any other. */
    public Refusal refusalOfMalformed(HttpHeaders request) {
        return token.admits(request.getFirst(HttpHeaders.AUTHORIZATION))
                ? Refusal.invalid("The request has an unknown method, a control character, or a path with '//', '..',"
                        + " ';' or an encoded '/', '.' or '%'.")
                : AdminProblems.unauthenticated(request);
    }
}
