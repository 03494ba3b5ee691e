appId: app.reprise.desktop
productName: Reprise
directories:
  output: dist
icon: resources/icon.png
files:
  - out/{main,preload,renderer}/**
  - resources/**
  # Electron brings its own Node.
  - '!node_modules/node-{bin-darwin,darwin,linux,win}-*/**'
asarUnpack:
  - resources/**
  - '**/*.node'
# Both native modules use Node-API and come prebuilt.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  enableCookieEncryption: true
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
linux:
  category: Office
  target: AppImage
  mimeTypes: [application/json]
