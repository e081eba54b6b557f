//! Users' text in LaTeX, where it must stay text. The output is ASCII, so any engine takes it.

/// The symbols of calculi that LaTeX has in math mode, each before its command.
const SYMBOLS: &str = "→rightarrow ←leftarrow ⇒Rightarrow ↔leftrightarrow ↦mapsto ↓downarrow \
    ↑uparrow ⇓Downarrow □square ∈in ∉notin ♯sharp ⟨langle ⟩rangle ∥parallel ‖| …ldots ⋮vdots \
    •bullet ·cdot ∘circ ⊑sqsubseteq ⊒sqsupseteq ⊥bot ⊤top ≤leq ≥geq ≠neq ≡equiv ≈approx ≻succ \
    ⊢vdash ∀forall ∃exists ∧wedge ∨vee ¬neg ∪cup ∩cap ∅emptyset ×times ⊕oplus ⊗otimes ∞infty \
    ′prime ⋆star ▷triangleright ◁triangleleft αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta \
    θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega \
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";

fn command(c: char) -> Option<&'static str> {
    SYMBOLS.split(' ').find_map(|entry| entry.strip_prefix(c))
}

/// `text` for a typewriter font. A character that LaTeX lacks becomes its code point.
pub fn typed(text: &str) -> String {
    let character = |c: char| match c {
        ' ' => "\\ ".into(),
        '\'' => "\\symbol{13}".into(),
        '`' => "\\symbol{18}".into(),
        _ if c.is_ascii_alphanumeric() || "(),.:;+*=/[]@".contains(c) => c.into(),
        // The braces keep ligatures apart.
        _ if c.is_ascii_graphic() => format!("{{\\symbol{{{}}}}}", c as u32),
        '₀'..='₉' => format!("\\critpairsymbol{{{{}}_{}}}", c as u32 - '₀' as u32),
        _ => match command(c) {
            Some(command) => format!("\\critpairsymbol{{\\{command}}}"),
            None => format!("\\critpaircode{{{:04X}}}", c as u32),
        },
    };
    text.chars().map(character).collect()
}

/// The same, where a line may end anywhere in a long word. TeX's own lines must be short too.
pub fn breakable(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let chunks = characters.chunks(16).map(|chunk| typed(&String::from_iter(chunk)));
    Vec::from_iter(chunks).join("\\critpairbreak%\n")
}
