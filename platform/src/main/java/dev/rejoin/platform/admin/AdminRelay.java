package dev.rejoin.platform.admin;

import java.util.Set;

/** Reaches the endpoints that other processes own. */
public interface AdminRelay {
    Set<String> endpoints();

    AdminReply pass(String endpoint, AdminRequest request);
}
