package dev.rejoin.profile.account;

/** A GameSpy client has answered a challenge with this password. */
public record RetailProof(RetailProfile profile, String password) {
    public PasswordProof proof() {
        return profile.proofFor(LoginProtocol.GAMESPY);
    }

    @Override
    public String toString() {
        return "RetailProof[" + profile.id() + "]";
    }
}
