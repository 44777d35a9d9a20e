//! The script of a teacher's page. The page's policy names its hash, so nothing else can run there,
//! even if some text of a student's were ever taken for markup.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub struct Script {
    pub text: String,
    /// As a Content Security Policy writes it.
    pub hash: String,
}

impl Script {
    pub fn new(source: &str) -> Self {
        // A browser hashes the script once its lines end in LF, whatever the checkout's did.
        let text = source.replace('\r', "");
        let hash = format!("sha256-{}", STANDARD.encode(hmac_sha256::Hash::hash(text.as_bytes())));
        Self { text, hash }
    }
}

#[test]
fn the_hash_is_the_one_that_a_browser_works_out() {
    // From `printf 'f();\n' | openssl dgst -sha256 -binary | base64`.
    assert_eq!(Script::new("f();\r\n").hash, "sha256-B+Mbxysq09ulLChv/w32ruItpmS5/1Jau1bgisU2jHc=");
}
