appId: app.reprise.desktop
directories:
  output: dist
icon: resources/icon.png
files:
  - out/{main,preload,renderer}/**
  - resources/**
  # Electron brings its own Node.
  - '!node_modules/node-{bin-darwin,darwin,linux,win}-*/**'
  # The readers use PDF.js's legacy build with its data, the small English model, and Tesseract's builds for Node.
  - '!node_modules/pdfjs-dist/{build,web,image_decoders,types,legacy/web,legacy/image_decoders}/**'
  - '!node_modules/@tesseract.js-data/eng/4.0.0/**'
  - '!node_modules/tesseract.js-core/*.wasm.js'
  # The sandbox uses its native build alone.
  - '!node_modules/@pydantic/monty-wasm32-wasi/**'
  - '!node_modules/@pydantic/monty/browser.js'
  # Sources, maps, builds for browsers, and what the build has bundled. test/desktop/packed.test.ts runs what is left.
  - '!node_modules/**/*.{map,ts,mts,cts}'
  - '!node_modules/{openai,drizzle-orm}/**'
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node'
  - '!node_modules/docx/dist/!(index.mjs)'
  - '!node_modules/gpt-tokenizer/{cjs,data}/**'
  - '!node_modules/{jschardet,@e965/xlsx}/dist/!(cpexcel*)'
  - '!node_modules/officeparser/dist/*.browser.*'
asarUnpack:
  - resources/**
  - '**/*.node'
  # Skia reads a data file beside its native module.
  - node_modules/@napi-rs/canvas-*/**
# The native modules use Node-API and come prebuilt.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Flipping fuses breaks the signature, and an unsigned app does not start on Apple silicon.
  resetAdHocDarwinSignature: true
mac:
  category: public.app-category.productivity
  target: dmg
  # Offered under "Open With", without taking JSON files over.
  fileAssociations:
    - { ext: json, name: CARL chain, role: Viewer, rank: Alternate }
win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
# The default runtime needs FUSE 2, which current distributions lack, and turns Chromium's sandbox off.
toolsets:
  appimage: 1.0.3
linux:
  executableName: reprise
  syncDesktopName: true
  category: Office
  target: AppImage
  mimeTypes: [application/json]
