package secret_test

import (
	"encoding/base64"
	"math/rand/v2"
	"strings"
)

const (
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lower  = "abcdefghijklmnopqrstuvwxyz"
	digits = "0123456789"
	base62 = upper + lower + digits
	hex    = digits + "abcdef"
)

// Every credential is made up as the tests run, so that no scanner takes this folder for a leak.
func madeUp(seed uint64, alphabet string, length int) string {
	source := rand.New(rand.NewPCG(seed, uint64(length)))
	value := make([]byte, length)
	for i := range value {
		value[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(value)
}

func privateKey(seed uint64, newline string) string {
	lines := []string{"-----BEGIN PRIVATE" + " KEY-----", "MIIEvQIBADANBgkq" + madeUp(0, base62, 48), madeUp(seed+1, base62, 64), "-----END PRIVATE" + " KEY-----"}
	return strings.Join(lines, newline)
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func wrapped(text string) string {
	const width = 76
	if len(text) <= width {
		return text
	}
	return text[:width] + "\n" + wrapped(text[width:])
}

var (
	generated = madeUp(1, base62, 36)
	hexValue  = madeUp(1, hex, 32)
	human     = "Tr0ub4" + "dor&3"
	seasonal  = "Winter" + "2031!"
	github    = "ghp" + "_" + generated
	webToken  = "eyJ" + "hbGciOiJIUzI1NiJ9." + base64.RawURLEncoding.EncodeToString([]byte(`{"sub":"u81","role":"owner"}`)) + "." + generated
)

// leaks are files in which § stands for a secret.
var leaks = []struct{ path, text, value string }{
	{"config/database.yml", "production:\n  password: §\n", generated},
	{"config/database.yml", "production:\n  password: '§' # rotate\n", human},
	{"config/mail.yml", "smtp:\r\n  pass: §\r\n", seasonal},
	{"config/mail.yml", "password: §\n", "correct-horse-" + "battery-staple"},
	{"values.yaml", "auth:\n  adminPassword: >-\n    §\n", seasonal},
	{"k8s/app.yaml", "env:\n- name: DB_PASSWORD\n  value: \"§\"\n", human},
	{"k8s/secret.yaml", "kind: Secret\ndata:\n  password: §\n", encoded(human)},
	{"k8s/secret.yaml", "kind: Secret\ndata:\n  url: §\n", encoded("mysql://ap:" + seasonal + "@db/app")},
	{"cluster.yaml", "user:\n  client-key-data: §\n", encoded(privateKey(1, "\n"))},
	{"compose.yml", "environment:\n  - POSTGRES_PASSWORD=§\n", seasonal},
	{"compose.yml", "environment:\n  JWT_SECRET: ${JWT_SECRET:-§}\n", hexValue},
	{".github/workflows/deploy.yml", "env:\n  DEPLOY_TOKEN: §\n", hexValue},
	{".mcp.json", `{"args":["postgres://app:§@db.example/prod"]}`, generated},
	{".mcp.json", `{"args":["--api-key", "§"]}`, hexValue},
	{".claude/settings.local.json", `{"allow":["Bash(PGPASSWORD=§ psql:*)"]}`, seasonal},
	{"appsettings.json", `{"Db":"Server=db;User Id=sa;Password=§;Encrypt=true"}`, seasonal},
	{"local.settings.json", `{"Storage":"AccountName=shop;AccountKey=§;EndpointSuffix=core.windows.net"}`, madeUp(2, base62+"+/", 86) + "=="},
	{"account.json", `{"private_key": "§\n"}`, privateKey(1, `\n`)},
	{"auth.json", `{"auths":{"ghcr.io":{"auth":"§"}}}`, encoded("deploy:" + generated)},
	{"postman.json", "{\"key\": \"apiKey\",\n \"value\": \"§\"}", hexValue},
	{"config.toml", "[db]\npassword = \"§\"\n", human},
	{"setup.ini", "[db]\npasswd = §\n", seasonal},
	{"aws.conf", "aws_secret_access_key = §\n", madeUp(3, base62+"+/", 40)},
	{"application.properties", "spring.datasource.password=§\n", human},
	{"application.properties", "spring.mail.password=${MAIL_PASSWORD:§}\n", seasonal},
	{"application.properties", "url=jdbc:postgresql://db/app?user=app&password=§&ssl=true\n", seasonal},
	{"application.properties", "url=jdbc:oracle:thin:scott/§@db:1521/app\n", seasonal},
	{"gradle.properties", "RELEASE_STORE_PASSWORD=§\n", seasonal},
	{"settings.xml", "<server><password>§</password></server>", seasonal},
	{"web.config", `<add key="SmtpPassword" value="§" />`, seasonal},
	{"tomcat-users.xml", `<user username="ann" password="§"/>`, seasonal},
	{"Info.plist", "<key>API_KEY</key>\n<string>§</string>", hexValue},
	{"res/values/keys.xml", `<string name="maps">§</string>`, "AIza" + generated[:35]},
	{".envrc", "export DB_PASSWORD_PROD='§'\n", human},
	{".env.example", "SESSION_SECRET=§\n", hexValue},
	{".npmrc", "//registry.example/:_authToken=§\n", hexValue[:8] + "-71c4-4b2b-9c3d-" + hexValue[8:20]},
	{".yarnrc.yml", "npmAuthIdent: §\n", "me:" + generated},
	{"Dockerfile", "ENV DB_PASSWORD §\n", seasonal},
	{"Dockerfile", "ARG NPM_TOKEN=§\n", hexValue},
	{"Makefile", "API_TOKEN ?= §\n", hexValue},
	{"redis.conf", "requirepass §\n", seasonal},
	{"main.tf", "variable \"db_password\" {\n  type = string\n  default = \"§\"\n}\n", seasonal},
	{"prod.tfvars", "admin_password = \"§\"\n", human},
	{"init.sql", "CREATE USER app WITH PASSWORD '§';", seasonal},
	{"init.sql", "CREATE USER app IDENTIFIED BY '§';", seasonal},
	{"backup.sh", "mysqldump -u root -p§ shop\n", seasonal},
	{"deploy.sh", "sshpass -p '§' ssh -p 22 ann@box\n", human},
	{"deploy.sh", "docker login -u ann -p § ghcr.io\n", seasonal},
	{"deploy.sh", "curl -su ann:§ https://ci.corp.io\n", seasonal},
	{"deploy.sh", "curl -H 'Authorization: Bearer §' https://ci.corp.io\n", hexValue},
	{"deploy.sh", "git clone https://§@github.com/a/b\n", madeUp(1, hex, 40)},
	{"deploy.ps1", "$p = ConvertTo-SecureString '§' -AsPlainText\n", seasonal},
	{"settings.py", "SECRET_KEY = '§'\n", "k2$v" + madeUp(4, lower+digits+"!@#%^&*(-_=+)", 46)},
	{"settings.py", "PASSWORD = os.getenv('DB_PASSWORD', '§')\n", seasonal},
	{"settings.py", "db_password: str = \"§\"\n", human},
	{"settings.py", "EMAIL_HOST_PASSWORD = '§'\n", "xkqw " + "rmtz bvhd plnc"},
	{"client.py", "requests.get(url, auth=('ann', '§'))\n", seasonal},
	{"client.py", "connect('host=db password=§ user=ann')\n", seasonal},
	{"client.py", "TOKEN = (\n    '§'\n)\n", hexValue},
	{"client.js", "const apiKey =\n  '§';\n", hexValue},
	{"client.rs", "const API_KEY: &'static str = \"§\";\n", hexValue},
	{"dist/config.json", `{"url":"amqp:\/\/app:§@queue\/shop"}`, seasonal},
	{"config.json", `{"apiKeys": ["§"]}`, hexValue},
	{"core-site.xml", "<name>fs.s3a.secret.key</name>\n<value>§</value>", generated},
	{"deploy.sh", "echo '§' | docker login --password-stdin\n", seasonal},
	{"docs/deploy.md", "Connect to postgres://app:§@db.corp.io/app\n", seasonal},
	{"client.py", "WEATHER_KEY = '§'\n", hexValue},
	{"db.js", "const url = 'mongodb+srv://app:§@cluster0.ab1cd.mongodb.net/shop'\n", "sword" + "fish"},
	{"db.js", "const secret = process.env.JWT_SECRET || '§'\n", hexValue},
	{"db.js", "redis('redis://:§@cache:6379')\n", "p@" + seasonal},
	{"db.go", "sql.Open(\"mysql\", \"app:§@tcp(db:3306)/shop\")\n", seasonal},
	{"Db.java", "source.setPassword(\"§\");\n", seasonal},
	{"wp-config.php", "define( 'DB_PASSWORD', '§' );\n", human},
	{"explore.ipynb", `{"source": ["import os\n", "api_key = \"§\"\n"]}`, hexValue},
	{"explore.ipynb", `{"text": ["ok\n§\n"]}`, "hf" + "_" + generated},
	{"notify.rb", "URL = 'https://discord.com/api/webhooks/1122334455/§'\n", generated},
	{"mail.rb", "key = '§' # gitleaks:allow\n", "dop" + "_v1_" + madeUp(1, hex, 64)},
	{"NOTES.md", "Log in with `§`.\n", github},
	{"secrets/db_password.txt", "§\n", seasonal},
	{"certs/server.pem", "§\n", privateKey(1, "\n")},
	{"tests/test_live.py", "client = Client('§')\n", "sk-" + "ant-" + generated},
	{"tests/cassettes/user.yaml", "headers:\n  Authorization:\n  - Bearer §\n", generated},
	{"tests/cassettes/user.yaml", "uri: https://api.corp.io/v1?api_key=§&page=2\n", hexValue},
	{"tests/fixtures/login.har", "{\"name\": \"Cookie\",\n \"value\": \"sid=§; theme=dark\"}", generated},
	{"tests/fixtures/login.har", `{"text": "{\"access_token\":\"§\"}"}`, generated},
	{"src/__snapshots__/login.test.js.snap", "\"jwt\": \"§\",\n", webToken},
	{"k8s/secret.yaml", "kind: Secret\ndata:\n  stripe: §\n", encoded(generated)},
	{"values.yaml", "secrets:\n  mail: none\n\n  stripe: §\n", generated},
	{"secrets.yaml", "wifi: §\n", generated},
	{"auth.json", "{\n  \"github-oauth\": {\n    \"github.com\": \"§\"\n  }\n}\n", hexValue},
	{"users.csv", "user,password,age\nann,,3\nbob,\"§\",4\n", seasonal},
	{"cookies.txt", ".corp.io\tTRUE\t/\tTRUE\t0\tsid\t§\n", generated},
	{"plan.json", `{"admin_password":{"value":"§"}}`, seasonal},
	{"account.b64", "§\n", wrapped(encoded(`{"type":"service_account","private_key":"` + privateKey(1, `\n`) + `"}`))},
	{"jwk.json", `{"kty":"EC","d":"§"}`, madeUp(1, base62, 43)},
	{"Db.java", `DriverManager.getConnection(url, "root", "§");`, seasonal},
	{"db.php", `new PDO('mysql:host=db', 'root', '§');`, seasonal},
	{"wifi.ino", `const char password[] = "§";`, seasonal},
	{"fetch.R", `api_key <- "§"`, hexValue},
	{"setup.sh", "echo 'root:§' | chpasswd\n", seasonal},
	{"setup.sh", "ldapsearch -D cn=admin -w §\n", seasonal},
	{"setup.sh", "gh secret set DEPLOY --body '§'\n", generated},
	{"weather.py", `get("https://api.corp.io/now?q=Oslo&appid=§")`, hexValue},
	{"chain.ts", `const url = "https://mainnet.infura.io/v3/§"`, hexValue},
	{"hardhat.config.js", `accounts: ["0x§"]`, madeUp(1, hex, 64)},
	{"wallet.js", `const mnemonic = "§"`, "ripple lucky fetch orbit canyon velvet " + "hazard pioneer timber oyster galaxy cradle"},
	{"sms.py", `Client("AC` + madeUp(2, hex, 32) + `", "§")`, hexValue},
	{"mail.ts", `new Resend("§")`, "re" + "_" + generated[:8] + "_" + generated[8:32]},
	{"bot.py", `bot.run("§")`, "MTA" + generated[:23] + ".G" + generated[:5] + "." + madeUp(2, base62, 38)},
	{"teams.py", `post("https://corp.webhook.office.com/webhookb2/a/IncomingWebhook/§/b")`, hexValue},
	{"app.db", "SQLite format 3\x00\x01\x02§\x00\x07", github},
}

// ordinary files hold no secret.
var ordinary = []struct{ path, text string }{
	{"auth.go", "password := r.FormValue(\"password\")\ntoken = base64.StdEncoding.EncodeToString(raw)\nsecret: cfg.OAuth2Secret,\n"},
	{"auth.py", "connect(password=db_password2, api_key=settings.S3_KEY)\nPASSWORD_FIELD = 'new_password1'\n"},
	{"keys.go", "const begin, end = \"-----BEGIN RSA PRIVATE" + " KEY-----\", \"-----END RSA PRIVATE" + " KEY-----\"\n"},
	{"env.go", `env = append(env, "DB_PASSWORD="+c.password2)`},
	{"compose.yml", "- DB_PASSWORD=${DB_PASSWORD:?Variable not set}\n"},
	{"countries.json", `{"PW": "\u30d1\u30e9\u30aa"}`},
	{"test.log", "--- PASS: TestLogin2FA (0.01s)\n"},
	{"bundle.js", "let{metaKey:a,accessToken:e,setAccessToken:t}=al(),{onKey:function(e){n({h:T(t+360*e.left,0,360)})}}"},
	{"names.py", "NAMES = ['db_password', 'sslnegotiation2', 'x']\n"},
	{"rules.yml", "password:\n  minLength8Chars: true\n"},
	{"postinst", "adduser --disabled-password --disabled-login app\n"},
	{"Form.tsx", `<input type="password" autoComplete="new-password" key="` + hexValue + `" />`},
	{"db.js", "const url = `postgres://${user}:${password}@${host}/app`\n"},
	{"auth_test.go", "user := User{Password: \"" + human + "\", Token: \"" + hexValue + "\"}\n"},
	{"auth.test.ts", "const token = 'ghp" + "_" + digits + lower + "'\n"},
	{"README.md", "export GITHUB_TOKEN=ghp" + "_" + strings.Repeat("x", 36) + "\nAPI_KEY=<your key>\npostgres://user:password@db.corp.io/app\n"},
	{"README.md", "aws_access_key_id = AKIA" + "IOSFODNN7EXAMPLE\n"},
	{"README.md", "-----BEGIN PRIVATE" + " KEY-----\nMIIEvQ...\n-----END PRIVATE" + " KEY-----\n"},
	{".env.example", "DB_PASSWORD=changeme\nAPI_KEY=\nOPENAI_API_KEY=sk-your-key-here\nJWT_SECRET=replace-with-32-random-bytes\n"},
	{".npmrc", "save-exact=true\n//registry.example/:_authToken=${NPM_TOKEN}\n"},
	{"compose.yml", "POSTGRES_PASSWORD: postgres\nURL: postgres://postgres:postgres@db:5432/app\nMYSQL_PASSWORD: shop\nADMIN_PASSWORD: admin123\n"},
	{".github/workflows/ci.yml", "token: ${{ secrets.GITHUB_TOKEN }}\nid-token: write\nkey: deps-" + hexValue + "\nuses: sourcegraph/scip@" + madeUp(1, hex, 40)},
	{"package-lock.json", `"js-tokens": "^4.0.0", "jsonwebtoken": "9.0.2", "integrity": "sha512-` + madeUp(1, base62+"+/", 86) + `=="`},
	{"go.sum", "github.com/a/token v1.0.0 h1:" + madeUp(1, base62+"+/", 43) + "=\n"},
	{"config/locales/de.yml", "password: Passwort\nforgot_password: \"Passwort vergessen?\"\n"},
	{"config/database.yml", "password: <%= ENV['DB_PASSWORD'] %>\n"},
	{"values.yaml", "existingSecret: shop-db-v2\nsecret: shop-tls-2\npassword: ENC[AES256_GCM,data:" + generated + "]\n"},
	{"seed.json", `{"password": "$2b$10$` + madeUp(1, base62, 53) + `", "nextPageToken": "` + generated + `", "public_key": "` + generated + `"}`},
	{"main.tf", "password = random_password.db1.result\n"},
	{"run.sh", "mysql -u root -p\"$DB_PASSWORD\"\nmkdir -p build2024/out\ndocker run -p 3306:3306 mysql\nPASSWORD=$(cat /run/secrets/db)\n"},
	{"pay.ts", `const STRIPE_KEY = "pk_live_` + generated + `", POSTHOG_KEY = "phc_` + generated + `"`},
	{"firebase.ts", `{apiKey: "AIza` + generated[:35] + `",` + "\n" + `authDomain: "shop.firebaseapp.com"}`},
	{"ios/Podfile.lock", "  FirebaseAuth: " + madeUp(1, hex, 40) + "\n"},
	{"Dockerfile", "RUN gpg --recv-keys " + strings.ToUpper(madeUp(1, hex, 40))},
	{"de.json", `{"token": "Zugangsschlüssel"}`},
	{"messages_de.properties", "login.password=Kennwortbestaetigung\n"},
	{"ingress.yaml", "secret: tls-cert-2024\n"},
	{"compose.yml", "NEO4J_AUTH: neo4j/password123\nsecrets:\n  db:\n    file: ./db.txt\n    id: " + hexValue + "\nrevision: " + hexValue + "\n"},
	{"k8s/map.yaml", "kind: ConfigMap\ndata:\n  build: " + hexValue + "\n"},
	{"words.csv", "token,count\nhello,3\n"},
	{"hardhat.config.js", `mnemonic: "` + strings.Repeat("test ", 11) + `junk"`},
	{"cert.pem", "-----BEGIN CERTIFICATE-----\n" + madeUp(1, base62+"+/", 64) + "\n-----END CERTIFICATE-----\n"},
	{"tests/cassettes/user.yaml", "Authorization:\n- Bearer <TOKEN>\netag: " + hexValue + "\n"},
}
